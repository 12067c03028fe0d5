// Votes on their way to the server. Each stays in the browser's storage until the server has acknowledged it.
//
// An entry holds its whole request, request id included, so it can be sent again after a reload or by another tab
// and still counts once. Each entry has its own storage key, so tabs cannot overwrite each other's votes.

import { call, newRequestId } from "./api.js";

const PREFIX = "evisift.vote.";
const VOTE_SECONDS = 20;

class Outbox extends EventTarget {
  #sending = false;

  constructor() {
    super();
    addEventListener("storage", () => this.#changed());
  }

  // Oldest first. An entry that the server refused has its `refusal`.
  entries() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => JSON.parse(localStorage.getItem(key)))
      .filter(Boolean)
      .sort((one, other) => one.order - other.order);
  }

  // Throws if the browser cannot keep the vote, so that the caller does not move on.
  add({ session, reviewer, record, vote }) {
    const request = { session, reviewer, votes: [{ recordId: record.recordId, ...vote }], requestId: newRequestId() };
    const order = (this.entries().at(-1)?.order ?? 0) + 1;
    try {
      this.#keep({ formatVersion: 1, order, title: record.title.slice(0, 200), request });
    } catch (cause) {
      throw new Error("The vote was not taken, because this browser's storage for the site is full.", { cause });
    }
  }

  retry(entry) {
    this.#keep({ ...entry, refusal: undefined });
  }

  remove(entry) {
    localStorage.removeItem(PREFIX + entry.request.requestId);
    this.#changed();
  }

  // Resolves once every vote is saved, or set aside by a refusal.
  async flushed() {
    while (this.#next()) await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
  }

  // One at a time, so that an undo never overtakes its vote.
  async send() {
    if (this.#sending) return;
    this.#sending = true;
    try {
      for (let entry; (entry = this.#next());) {
        await call("SubmitVotes", entry.request, { seconds: VOTE_SECONDS }).then(
          () => this.remove(entry),
          (error) => this.#keep({ ...entry, refusal: error.message }),
        );
      }
    } finally {
      this.#sending = false;
    }
  }

  // A refused vote holds back the later votes on its record, and no others.
  #next() {
    const heldBack = new Set();
    return this.entries().find(({ request, refusal }) => {
      const record = `${request.session}/${request.votes[0].recordId}`;
      if (refusal) heldBack.add(record);
      return !heldBack.has(record);
    });
  }

  #keep(entry) {
    localStorage.setItem(PREFIX + entry.request.requestId, JSON.stringify(entry));
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
    this.send();
  }
}

export const outbox = new Outbox();

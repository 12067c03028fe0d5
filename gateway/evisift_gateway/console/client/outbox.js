// Votes on their way to the server. Each stays in the browser's storage until the server has acknowledged it.
//
// An entry holds its whole request, request id included, so it can be sent again after a reload or by another tab
// and still counts once. Each entry has its own storage key, so tabs cannot overwrite each other's votes.
//
// All tabs share that storage, but each may have another tenant's key. A tab sees only the votes that were cast under
// its key, or in a session that its key has opened, so that a team's new key takes over from a revoked one.

import { call, newRequestId } from "./api.js";
import { apiKey } from "./key.js";

const PREFIX = "evisift.vote.";
const VOTE_SECONDS = 20;

class Outbox extends EventTarget {
  #sending = false;

  constructor() {
    super();
    addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && this.#changed());
    for (const event of ["change", "opened"]) apiKey.addEventListener(event, () => this.#changed());
  }

  // Oldest first. An entry that the server refused has its `refusal`, and is `overtaken` if no retry can help.
  entries() {
    const { fingerprint } = apiKey;
    return stored().filter(
      ({ owner = 0, created, request }) => owner === fingerprint || apiKey.hasOpened(request.session, created),
    );
  }

  // Throws if the browser cannot keep the vote, so that the caller does not move on.
  add({ session, reviewer, record, vote, seenVersion }) {
    const votes = [{ recordId: record.recordId, ...vote }];
    const entry = {
      formatVersion: 1,
      order: (stored().at(-1)?.order ?? 0) + 1,
      owner: apiKey.fingerprint,
      created: session.createTime,
      title: record.title.slice(0, 200),
      request: { session: session.name, reviewer, votes, seenVersion, requestId: newRequestId() },
    };
    try {
      this.#keep(entry);
    } catch (cause) {
      throw new Error("The vote was not taken, because this browser's storage for the site is full.", { cause });
    }
    return entry;
  }

  // Resolves to nothing once the vote is saved, or to its entry once it is refused.
  async outcome({ request }) {
    const kept = () => JSON.parse(localStorage.getItem(PREFIX + request.requestId));
    while (kept() && !kept().refusal) await this.#nextChange();
    return kept();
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
    while (this.#next()) await this.#nextChange();
  }

  // One at a time, so that an undo never overtakes its vote.
  async send() {
    if (this.#sending) return;
    this.#sending = true;
    try {
      for (let entry; (entry = this.#next());) {
        await call("SubmitVotes", entry.request, { seconds: VOTE_SECONDS }).then(
          () => this.remove(entry),
          // An abort means that the key has changed, and the vote waits for the right one.
          ({ name, message, reason }) =>
            name === "AbortError" || this.#keep({ ...entry, refusal: message, overtaken: reason === "CHANGED_SINCE" }),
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

  #nextChange() {
    return new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
    this.send();
  }
}

function stored() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key)))
    .filter(Boolean)
    .sort((one, other) => one.order - other.order);
}

export const outbox = new Outbox();

// The records in front of one reviewer: the one on screen, and a few leased behind it.

import { call } from "./api.js";
import { sessionStamp, tabMemory } from "./memory.js";
import { outbox } from "./outbox.js";

// A lease fixes a record's place in the order. With more, votes would take longer to change what comes next.
// With fewer, the reviewer would wait for the server.
const LEASED = 3;
const UNDO_DEPTH = 20;
const RECHECK_MS = 15_000;

export class ReviewerQueue extends EventTarget {
  // Set when the server has nothing more for this reviewer: `{ heldByOthersCount }`.
  exhausted;
  #owner;
  #signal;
  #queue;
  #history;
  #votedSinceAsking = new Set();
  #refilling = false;
  #refillAgain = false;

  constructor(session, reviewer, signal) {
    super();
    this.#owner = { session, reviewer };
    this.#signal = signal;
    const { undone = [], history = [] } = tabMemory.recall(memoryName(this.#owner)) ?? {};
    this.#queue = undone;
    this.#history = history;
    // Colleagues' leases expire, and records get added.
    const recheck = setInterval(() => !this.current && !document.hidden && this.refill(), RECHECK_MS);
    signal.addEventListener("abort", () => clearInterval(recheck));
  }

  // A `Candidate`. One that came back by an undo has that vote as `undone`.
  get current() {
    return this.#queue[0];
  }

  get lastVote() {
    return this.#history.at(-1)?.vote;
  }

  vote(vote) {
    const { record, explanation } = this.current;
    outbox.add({ ...this.#owner, record, vote });
    this.#votedSinceAsking.add(record.recordId);
    this.#queue.shift();
    this.#history = [...this.#history, { record, explanation, vote }].slice(-UNDO_DEPTH);
    this.#changed();
    this.refill();
  }

  undo() {
    const { record, explanation, vote } = this.#history.at(-1);
    outbox.add({ ...this.#owner, record, vote: { decision: "DECISION_RETRACT" } });
    this.#history.pop();
    const others = this.#queue.filter((candidate) => candidate.record.recordId !== record.recordId);
    this.#queue = [{ record, explanation, undone: vote }, ...others];
    this.#changed();
  }

  // One call at a time. Votes that are cast during it are covered by one more.
  async refill() {
    this.#refillAgain = true;
    if (this.#refilling) return;
    this.#refilling = true;
    try {
      while (this.#refillAgain) await this.#lease();
    } finally {
      this.#refilling = false;
    }
  }

  async #lease() {
    // A saved vote frees its lease, and the ranking that fills the place has learned from it.
    await outbox.flushed();
    this.#refillAgain = false;
    const refused = this.#unsavedRecordIds();
    this.#votedSinceAsking = new Set(refused);
    const { session, reviewer } = this.#owner;
    const request = { session: session.name, reviewer, count: LEASED + refused.size, explain: true };
    const { candidates, heldByOthersCount } = await call("NextRecords", request, { signal: this.#signal });

    // The answer starts with the records that this reviewer already holds, so it replaces the queue.
    // The record on screen stays even if its lease has expired: a late vote is still accepted.
    const kept = this.#queue.filter((candidate, place) => place === 0 || candidate.undone);
    const known = new Set([...kept.map(({ record }) => record.recordId), ...this.#votedSinceAsking]);
    this.#queue = [...kept, ...candidates.filter(({ record }) => !known.has(record.recordId))];
    this.exhausted = this.current || this.#refillAgain ? undefined : { heldByOthersCount };
    this.#changed();
  }

  #unsavedRecordIds() {
    const { session, reviewer } = this.#owner;
    const own = outbox
      .entries()
      .filter(({ request }) => request.session === session.name && request.reviewer === reviewer);
    return new Set(own.map(({ request }) => request.votes[0].recordId));
  }

  #changed() {
    if (this.current) this.exhausted = undefined;
    tabMemory.remember(memoryName(this.#owner), {
      undone: this.#queue.filter(({ undone }) => undone),
      history: this.#history,
    });
    this.dispatchEvent(new Event("change"));
  }
}

// For a vote that was changed on another page, which an undo here must not take back unseen.
export function forgetLastVote(session, reviewer, recordId) {
  const name = memoryName({ session, reviewer });
  const { undone = [], history = [] } = tabMemory.recall(name) ?? {};
  const isOther = ({ record }) => record.recordId !== recordId;
  tabMemory.remember(name, { undone: undone.filter(isOther), history: history.filter(isOther) });
}

function memoryName({ session, reviewer }) {
  return `${sessionStamp(session)}queue.${reviewer}`;
}

// What every page says about unsaved votes, refused votes, a server that is away, and any other failure.

import { connection } from "../client/api.js";
import { imports } from "../client/imports.js";
import { outbox } from "../client/outbox.js";
import { fill, h, setText } from "./dom.js";
import { DECISION_WORDS, counted } from "./wording.js";

const [saving, trouble, failure, refused] = ["saving", "trouble", "failure", "refused"].map((id) =>
  document.getElementById(id),
);
let shownRefusals;
let hasVoted = false;

export function showNotices() {
  outbox.addEventListener("change", draw);
  connection.addEventListener("change", draw);
  addEventListener("error", (event) => showFailure(event.error ?? event));
  addEventListener("unhandledrejection", (event) => {
    // Leaving a page aborts its calls.
    if (event.reason.name === "AbortError") event.preventDefault();
    else showFailure(event.reason);
  });
  addEventListener("beforeunload", (event) => {
    if (imports.busy || outbox.entries().length) event.preventDefault();
  });
  draw();
}

export function clearFailure() {
  fill(failure);
}

function showFailure({ message }) {
  const dismiss = h("button", { onclick: clearFailure }, "Dismiss");
  fill(failure, h("div", { class: "notice bad" }, h("p", {}, message), dismiss));
}

function draw() {
  const entries = outbox.entries();
  const [error] = connection.failing.values();
  const unsaved = entries.length ? `${counted(entries.length, "vote")} not saved yet` : "";
  hasVoted ||= entries.length > 0;
  setText(saving, unsaved || (hasVoted ? "All votes saved" : ""));
  setText(trouble, error ? `${error.message} Trying again.${unsaved && ` ${unsaved}, and kept in this browser.`}` : "");

  const refusals = entries.filter((entry) => entry.refusal);
  if (JSON.stringify(refusals) !== shownRefusals) fill(refused, refusals.map(refusedVote));
  shownRefusals = JSON.stringify(refusals);
}

function refusedVote(entry) {
  const [{ decision, recordId, note }] = entry.request.votes;
  const vote = `${DECISION_WORDS[decision]} on “${entry.title || recordId}”`;
  const discard = () => confirm(`Discard the vote ${vote}? It was never saved.`) && outbox.remove(entry);
  return h(
    "div",
    { class: "notice bad" },
    h("p", {}, h("strong", {}, "Not saved: "), `${vote}. `, note && `Note: “${note}”. `, entry.refusal),
    h("button", { onclick: () => outbox.retry(entry) }, "Try again"),
    h("button", { onclick: discard }, "Discard"),
  );
}

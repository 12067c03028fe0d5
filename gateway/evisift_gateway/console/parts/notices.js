// What every page says about unsaved votes, refused votes, a server that is away, and any other failure.

import { connection } from "../client/api.js";
import { ApiError } from "../client/errors.js";
import { apiKey } from "../client/key.js";
import { outbox } from "../client/outbox.js";
import { uploads } from "../client/uploads.js";
import { confirmed } from "../kit/dialog.js";
import { fill, h, redrawn, setText } from "../kit/dom.js";
import { DECISION_WORDS, counted } from "../kit/wording.js";

const [saving, trouble, failure, refused] = ["saving", "trouble", "failure", "refused"].map((id) =>
  document.getElementById(id),
);
const drawRefusals = redrawn(refused, (entries) => entries.map(refusedVote));
// The key under which this tab last had a vote to save. Under another, it cannot say that all are saved.
let votedUnder;

export function showNotices() {
  outbox.addEventListener("change", draw);
  connection.addEventListener("change", draw);
  connection.addEventListener("written", clearFailure);
  addEventListener("error", (event) => showFailure(event.error ?? event));
  addEventListener("unhandledrejection", (event) => {
    // Leaving a page aborts its calls. Neither that nor a refusal is a fault of the script.
    const wasAborted = event.reason.name === "AbortError";
    if (wasAborted || event.reason instanceof ApiError) event.preventDefault();
    if (!wasAborted) showFailure(event.reason);
  });
  addEventListener("beforeunload", (event) => {
    if (uploads.busy || outbox.entries().length) event.preventDefault();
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
  if (entries.length) votedUnder = apiKey.fingerprint;
  setText(saving, unsaved || (votedUnder === apiKey.fingerprint ? "All votes saved" : ""));
  setText(trouble, error ? `${error.message} Trying again.${unsaved && ` ${unsaved}, and kept in this browser.`}` : "");

  drawRefusals(entries.filter((entry) => entry.refusal));
}

function refusedVote(entry) {
  const [{ decision, recordId, note }] = entry.request.votes;
  const vote = `${DECISION_WORDS[decision]} on “${entry.title || recordId}”`;
  const discard = async () =>
    (await confirmed("Discard this vote?", `${vote} was never saved.`, "Discard the vote")) && outbox.remove(entry);
  return h(
    "div",
    { class: "notice bad" },
    h("p", {}, h("strong", {}, "Not saved: "), `${vote}. `, note && `Note: “${note}”. `, entry.refusal),
    !entry.overtaken && h("button", { onclick: () => outbox.retry(entry) }, "Try again"),
    h("button", { onclick: discard }, "Discard"),
  );
}

// The votes on one record, and the buttons that change the reviewer's own vote or resolve the record.

import { outbox } from "../client/outbox.js";
import { forgetLastVote } from "../client/queue.js";
import { ownVotes, statusesOf } from "../client/record-status.js";
import { fill, h, whileBusy } from "../kit/dom.js";
import { row, stack, tightStack } from "../kit/layout.js";
import { DECISION_WORDS, STATE_WORDS } from "../kit/wording.js";
import { reviewerIn, signedIn } from "./identity.js";
import { remarksEditor } from "./remarks.js";

const [INCLUDE, MAYBE, EXCLUDE, RETRACT] = ["INCLUDE", "MAYBE", "EXCLUDE", "RETRACT"].map((each) => `DECISION_${each}`);
const OPEN = new Set(["RECORD_STATE_UNSEEN", "RECORD_STATE_PENDING"]);
const LABELLED = new Set(["RECORD_STATE_INCLUDED", "RECORD_STATE_EXCLUDED"]);
const OVERTAKEN = "Not saved: someone else changed this record after you opened it. Its votes are now as shown.";

// `onChange` gets the record's status after each change.
export function decisionPanel(session, status, { resolveOnly = false, onChange, signal }) {
  const { record } = status;
  const remarks = remarksEditor(session, signedIn());
  const [votes, controls] = [tightStack(), stack()];
  const outcome = h("p", { role: "status", tabindex: -1 });
  const say = (kind, textContent) => Object.assign(outcome, { className: kind, textContent });

  async function cast(decision, adjudicating) {
    const reviewer = await reviewerIn(session, signal);
    if (!reviewer) return;
    const said = decision === RETRACT ? { decision } : remarks.voteOf(decision);
    // A resolution overrules everyone, so it must not land on votes that its author has not seen.
    const vote = adjudicating ? { ...said, adjudicating } : { ...said, keepAdjudication: true };
    const seenVersion = adjudicating ? status.version : undefined;
    const entry = outbox.add({ session, reviewer, record, vote, seenVersion });
    forgetLastVote(session, reviewer, record.recordId);
    say("quiet", "Saving…");
    const refused = await outbox.outcome(entry);
    signal.throwIfAborted();
    if (!refused) remarks.discardDraft(record.recordId);
    else if (refused.overtaken) outbox.remove(refused);
    [status] = await statusesOf(session.name, reviewer, [record.recordId], signal);
    draw();
    if (refused) say("notice bad", refused.overtaken ? OVERTAKEN : "Not saved.");
    else say("done", `Saved. Now: ${STATE_WORDS[status.state].toLowerCase()}.`);
    outcome.focus();
    onChange?.(status);
  }

  function buttons(legend, decisions, own, adjudicating) {
    const press = (decision) => () => whileBusy(controls, () => cast(decision, adjudicating));
    const choice = (decision) => {
      const word = DECISION_WORDS[decision];
      const pressed = String(own?.decision === decision);
      return h("button", { class: word.toLowerCase(), "aria-pressed": pressed, onclick: press(decision) }, word);
    };
    const undo = own && h("button", { onclick: press(RETRACT) }, adjudicating ? "Undo" : "Take back");
    return h("fieldset", {}, h("legend", {}, legend), row(decisions.map(choice), undo));
  }

  function draw() {
    const { vote, resolution } = ownVotes(status, signedIn());
    const isResolved = status.votes.some(({ adjudicating }) => adjudicating);
    const isLabelledByOthers = LABELLED.has(status.state) && (resolveOnly || !vote);
    const mayVote = !resolveOnly && (vote || OPEN.has(status.state));
    const mayResolve = status.state === "RECORD_STATE_CONFLICT" || isResolved || isLabelledByOthers;
    remarks.show(record.recordId, resolution ?? (mayVote ? vote : undefined));
    fill(votes, status.votes.map(voteLine));
    fill(
      controls,
      (mayVote || mayResolve) && remarks.element,
      mayVote && buttons("Your vote", [INCLUDE, MAYBE, EXCLUDE], vote, false),
      mayResolve && buttons("Resolve for the team", [INCLUDE, EXCLUDE], resolution, true),
    );
  }

  draw();
  return h("div", { class: "decision stack" }, votes, controls, outcome);
}

function voteLine({ reviewer, decision, reasons, note, adjudicating, machine }) {
  const remarks = [...reasons, note].filter(Boolean).join("; ");
  const who = adjudicating ? `Resolved by ${reviewer}` : machine ? `${reviewer} (a machine)` : reviewer;
  return h("p", {}, h("strong", {}, `${who}: ${DECISION_WORDS[decision]}`), remarks && ` “${remarks}”`);
}

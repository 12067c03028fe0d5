// Records whose votes do not settle them. An adjudicating vote does.

import { outbox } from "../client/outbox.js";
import { field, fill, h } from "./dom.js";
import { reviewerName } from "./identity.js";
import { pagedList } from "./paged-list.js";
import { DECISION_WORDS, citation, recordTitle } from "./wording.js";

export function conflictList(session, signal) {
  const items = ({ conflicts }) => conflicts.map((conflict) => conflictRow(session, conflict));
  const empty = "None. A maybe, or reviewers who disagree, would show here.";
  return pagedList("ListConflicts", { session, pageSize: 10 }, { items, empty, signal });
}

function conflictRow(session, { record, votes }) {
  const note = h("input", { maxlength: 20_000, dir: "auto" });
  const controls = h("div", { class: "row" });
  const choices = [
    field("Reason", note, "optional"),
    h("button", { class: "include", onclick: () => settle("DECISION_INCLUDE", "Included") }, "Include"),
    h("button", { class: "exclude", onclick: () => settle("DECISION_EXCLUDE", "Excluded") }, "Exclude"),
  ];

  async function settle(decision, label) {
    const reviewer = await reviewerName();
    if (!reviewer) return;
    const adjudicate = (vote) => outbox.add({ session, reviewer, record, vote: { ...vote, adjudicating: true } });
    const undo = () => {
      adjudicate({ decision: "DECISION_RETRACT" });
      fill(controls, choices);
      note.focus();
    };
    adjudicate({ decision, note: note.value.trim() });
    const outcome = h("p", { class: "done", tabindex: -1 }, `${label} by ${reviewer}.`);
    fill(controls, outcome, h("button", { onclick: undo }, "Undo"));
    outcome.focus();
  }

  return h(
    "li",
    { class: "stack tight" },
    h("h3", { dir: "auto" }, recordTitle(record)),
    citation(record) && h("small", {}, citation(record)),
    record.abstract &&
      h("details", {}, h("summary", {}, "Abstract"), h("p", { class: "abstract", dir: "auto" }, record.abstract)),
    votes.map(({ reviewer, decision, reasons, note }) => {
      const remarks = [...reasons, note].filter(Boolean).join("; ");
      return h("p", {}, h("strong", {}, `${reviewer}: ${DECISION_WORDS[decision]}`), remarks && ` “${remarks}”`);
    }),
    fill(controls, choices),
  );
}

// The records that were grouped, the doubtful pairs, and a way to overrule either.

import { call, newRequestId } from "../client/api.js";
import { actionButton, h, section } from "./dom.js";
import { pagedList } from "./paged-list.js";
import { citation, recordTitle } from "./wording.js";

const KINDS = [
  {
    doubtful: true,
    title: "Possible duplicates",
    lead: "Both records of a doubtful pair are screened, unless you group them.",
    action: "Same paper: group them",
    done: "Grouped. The paper is screened once.",
  },
  {
    doubtful: false,
    title: "Grouped as duplicates",
    lead: "Only the first record of each pair is screened.",
    action: "Different papers: split them",
    done: "Split. Both records are screened.",
  },
];

export function duplicateSections(session, signal) {
  return Promise.all(
    KINDS.map(async (kind) => {
      const request = { session, doubtful: kind.doubtful, pageSize: 10 };
      const items = ({ pairs }) => pairs.map((pair) => pairRow(session, pair, kind));
      const list = await pagedList("ListDuplicates", request, { items, empty: "None.", signal });
      return section(kind.title, list.querySelector("li") && h("p", { class: "quiet" }, kind.lead), list);
    }),
  );
}

function pairRow(session, { original, record }, { doubtful, action, done }) {
  const choice = (label, outcome, fields) =>
    actionButton(label, async () => {
      await call("SetDuplicate", { session, recordId: record.recordId, ...fields, requestId: newRequestId() });
      const said = h("p", { class: "done", tabindex: -1 }, outcome);
      choices.replaceWith(said);
      said.focus();
    });
  const choices = h(
    "div",
    { class: "row" },
    choice(action, done, doubtful ? { duplicateOf: original.recordId, wholeGroup: true } : {}),
    doubtful && choice("Keep apart", "Kept apart.", { distinctFrom: original.recordId }),
  );
  return h("li", { class: "stack tight" }, h("div", { class: "pair" }, [original, record].map(reference)), choices);
}

function reference(record) {
  return h("p", { dir: "auto" }, recordTitle(record), h("small", {}, citation(record) || record.recordId));
}

// The doubtful pairs, the records that were grouped and those kept apart, and a way to overrule each.

import { listAll, listCall, write } from "../client/api.js";
import { actionButton, fill, h } from "../kit/dom.js";
import { quiet, row, section, stack } from "../kit/layout.js";
import { latestOnly, pagedList } from "../kit/paged-list.js";
import { citation, recordTitle } from "../kit/wording.js";
import { importTitle } from "./import-report.js";
import { recordPair } from "./record-pair.js";

// `does` and `undoes` build the fields of a SetDuplicateRequest from the other record's id.
// `undoes` also gets the response to `does`.
const GROUP = {
  label: "Same paper: group them",
  done: "Grouped. The paper is screened once.",
  does: (other) => ({ duplicateOf: other, wholeGroup: true }),
  undoes: (other, { movedIds }) => ({ movedIds }),
};
const KEEP_APART = {
  label: "Keep apart",
  done: "Kept apart.",
  does: (other) => ({ distinctFrom: other }),
  undoes: (other) => ({ distinctFrom: other, undo: true }),
};
const SPLIT = {
  ...KEEP_APART,
  label: "Different papers: split them",
  done: "Split. Both records are screened.",
  does: () => ({}),
};
const TAKE_BACK = { label: "Undo", done: "Undone. The pair is as it was before.", does: KEEP_APART.undoes };
const KINDS = [
  {
    filter: { doubtful: true },
    title: "Possible duplicates",
    lead: "Both records of a pair are screened, unless you group them. What differs is marked.",
    choices: [GROUP, KEEP_APART],
  },
  {
    filter: {},
    title: "Grouped as duplicates",
    lead: "Only the first record of each pair is screened.",
    choices: [SPLIT],
  },
  {
    filter: { keptApart: true },
    title: "Kept apart",
    lead: "Someone said that these are different papers.",
    choices: [TAKE_BACK],
  },
];

// Call `load` with the session's imports.
export function duplicateSections(session, signal) {
  const lists = new Map(KINDS.map((kind) => [kind, pairList(kind)]));
  let imports;

  async function withSources({ pairs, version }) {
    const recordIds = [...new Set(pairs.flatMap(({ record, original }) => [record.recordId, original.recordId]))];
    const searches = pairs.length ? imports.filter(({ knownStudies }) => !knownStudies) : [];
    const found = await Promise.all(searches.map(({ name }) => foundBy(name, recordIds)));
    const sourcesOf = ({ recordId }) => searches.filter((_, place) => found[place].has(recordId)).map(importTitle);
    return pairs.map((pair) => ({ ...pair, version, sourcesOf }));
  }

  async function foundBy(importName, recordIds) {
    const request = { session: session.name, importName, recordIds };
    const records = await listAll("ListRecords", request, "records", { signal });
    return new Set(records.map(({ record }) => record.recordId));
  }

  function loadList(kind) {
    const request = { session: session.name, ...kind.filter, pageSize: 10 };
    // A choice moves its pair to another list. Its own list stays, so that the reviewer keeps their place.
    const onChoice = () => KINDS.filter((other) => other !== kind).forEach(loadList);
    const onOvertaken = () => KINDS.forEach(loadList);
    const rowOf = (pair) => pairRow(session, pair, kind, { onChoice, onOvertaken });
    const source = listCall("ListDuplicates", request, withSources, signal);
    return lists.get(kind).draw(pagedList(source, rowOf, "None."));
  }

  function load(latest) {
    imports = latest;
    return Promise.all(KINDS.map(loadList));
  }

  return { element: KINDS.map((kind) => lists.get(kind).element), load };
}

function pairList({ title, lead }) {
  const body = stack();
  const draw = latestOnly((list) => fill(body, list.querySelector("li") && quiet(lead), list));
  return { element: section(title, body), draw };
}

function pairRow(session, { original, record, version, sourcesOf }, { filter, choices }, { onChoice, onOvertaken }) {
  const controls = row();
  const buttons = choices.map((choice) => actionButton(choice.label, () => choose(choice)));
  const records = [original, record];

  async function send(fields) {
    const request = { session: session.name, recordId: record.recordId, ...fields, seenVersion: version };
    const answer = await write("SetDuplicate", request).catch((error) => {
      if (error.reason === "CHANGED_SINCE") onOvertaken();
      throw error;
    });
    version = answer.version;
    onChoice();
    return answer;
  }

  async function choose({ done, does, undoes }) {
    const answer = await send(does(original.recordId));
    const undo = async () => {
      await send(undoes(original.recordId, answer));
      fill(controls, buttons);
      buttons[0].focus();
    };
    const said = h("p", { class: "done", tabindex: -1 }, done);
    fill(controls, said, undoes && actionButton("Undo", undo));
    said.focus();
  }

  const compared = recordPair(records, sourcesOf);
  const folded = () => [
    h("div", { class: "sides" }, records.map(reference)),
    h("details", {}, h("summary", {}, "Compare"), compared),
  ];
  return h("li", { class: "stack tight" }, filter.doubtful ? compared : folded(), fill(controls, buttons));
}

function reference(record) {
  return h("p", { dir: "auto" }, recordTitle(record), h("small", {}, citation(record) || record.recordId));
}

// Records whose votes do not settle them. A resolution does.

import { listCall } from "../client/api.js";
import { actionButton, fill, h } from "../kit/dom.js";
import { section, stack } from "../kit/layout.js";
import { latestOnly, pagedList } from "../kit/paged-list.js";
import { citation, recordTitle } from "../kit/wording.js";
import { abstractOf } from "./candidate.js";
import { decisionPanel } from "./decision.js";
import { fetchedReasons } from "./outside-scores.js";

// `before` goes above the list. Call `update` when the session has changed.
export function conflictSection(session, before, signal) {
  const list = stack();
  const refresh = actionButton("Refresh the list", load, { hidden: true });
  const element = section("Conflicts", before, list, refresh);
  const draw = latestOnly((rows) => fill(list, rows));

  async function load() {
    const statuses = ({ conflicts, version }) =>
      conflicts.map((each) => ({ ...each, version, state: "RECORD_STATE_CONFLICT" }));
    const source = listCall("ListConflicts", { session: session.name, pageSize: 10 }, statuses, signal);
    const rowOf = (status) => conflictRow(session, status, signal);
    await draw(pagedList(source, rowOf, "None. A maybe, or reviewers who disagree, would show here."));
    if (document.activeElement === refresh) focus();
    refresh.hidden = true;
  }

  // A list that is on show is left alone, since the reviewer may be working through it.
  async function update() {
    if (list.querySelector("li")) refresh.hidden = false;
    else await load();
  }

  function focus() {
    element.querySelector("h2").focus();
  }

  return { element, update, show: () => load().then(focus) };
}

function conflictRow(session, status, signal) {
  const { record } = status;
  return h(
    "li",
    { class: "stack tight" },
    h("h3", { dir: "auto" }, recordTitle(record)),
    citation(record) && h("small", {}, citation(record)),
    record.abstract && h("details", {}, h("summary", {}, "Abstract"), abstractOf(record)),
    fetchedReasons(session, record.recordId, signal),
    decisionPanel(session, status, { resolveOnly: true, signal }),
  );
}

// What is in a session: its searches, its duplicates and the encoder's progress.

import { listAll } from "../client/api.js";
import { followProgress, screeningCounts } from "../client/progress.js";
import { uploads } from "../client/uploads.js";
import { fill, h } from "../kit/dom.js";
import { actionForm, notice, pageTitle, quiet, section, sessionLink, stack } from "../kit/layout.js";
import { number, sessionTitle } from "../kit/wording.js";
import { duplicateSections } from "../parts/duplicates.js";
import { filePicker } from "../parts/file-picker.js";
import { importList } from "../parts/import-list.js";
import { adviceNotices, screeningTally, tally } from "../parts/overview.js";

export function searchesPage(session, { signal }) {
  const overview = stack();
  const start = sessionLink(session, "screen", "Start screening", { class: "button primary", hidden: true });
  const searches = importList(session, signal);
  const duplicates = duplicateSections(session, signal);
  const add = h("button", { class: "primary" }, "Add to the session");
  const picker = filePicker((count) => (add.hidden = !count));
  const form = actionForm("stack", addFiles, picker.element, add);
  let shownImports;

  function addFiles() {
    uploads.add(session, picker.take());
    form.querySelector("[type=file]").focus();
  }

  async function draw({ counts, embedding, advice }) {
    const shown = { Records: counts.total, Duplicates: counts.duplicates, ...screeningTally(counts) };
    fill(overview, tally(shown), embedding && embeddingProgress(embedding), adviceNotices(session, advice));
    start.hidden = !screeningCounts(counts).pool;
    const imports = await listAll("ListImports", { session: session.name }, "imports", { signal });
    searches.show(imports);
    // A reviewer's own choice changes the count of duplicates, and must not redraw the list that they are working on.
    const brought = JSON.stringify(imports.map(({ duplicateCount, ...rest }) => rest));
    if (brought !== shownImports) await duplicates.load(imports);
    shownImports = brought;
  }

  followProgress(session, signal, draw);
  const title = h("div", { class: "row spread" }, pageTitle(sessionTitle(session)), start);
  return h("div", { class: "page" }, title, overview, section("Searches", searches.element, form), duplicates.element);
}

function embeddingProgress({ encoder, done, total, inUse, problem }) {
  if (problem) return notice(`Screening goes on without the encoder ${encoder}. ${problem}`);
  if (inUse) return quiet(`The encoder ${encoder} has read every record, and the ranking uses it.`);
  const text = `The encoder ${encoder} has read ${number(done)} of ${number(total)} texts.`;
  const bar = h("progress", { value: done, max: total || 1 });
  return h("label", { class: "stack tight quiet" }, text, " You can start screening meanwhile.", bar);
}

// What is in a session: its searches, its duplicates and the encoder's progress.

import { listAll } from "../client/api.js";
import { followProgress, screeningCounts } from "../client/progress.js";
import { uploads } from "../client/uploads.js";
import { fill, h, pageTitle, section } from "../kit/dom.js";
import { tally } from "../kit/tally.js";
import { number, sessionTitle } from "../kit/wording.js";
import { duplicateSections } from "../parts/duplicates.js";
import { filePicker } from "../parts/file-picker.js";
import { importList } from "../parts/import-list.js";
import { adviceNotices, screeningTally } from "../parts/overview.js";

export function searchesPage(session, { signal }) {
  const overview = h("div", { class: "stack" });
  const start = h("a", { class: "button primary", href: `#/${session.name}/screen`, hidden: true }, "Start screening");
  const searches = importList(session, signal);
  const duplicates = duplicateSections(session, signal);
  const add = h("button", { class: "primary" }, "Add to the session");
  const picker = filePicker((count) => (add.hidden = !count));
  const form = h("form", { class: "stack", onsubmit }, picker.element, add);
  let shownImports;

  function onsubmit(event) {
    event.preventDefault();
    uploads.add(session, picker.take());
    form.querySelector("[type=file]").focus();
  }

  async function draw({ counts, embedding, advice }) {
    const shown = { Records: counts.total, Duplicates: counts.duplicates, ...screeningTally(counts) };
    fill(overview, tally(shown), embedding && embeddingProgress(embedding), adviceNotices(session, advice));
    start.hidden = !screeningCounts(counts).pool;
    const imports = await listAll("ListImports", { session: session.name }, "imports", { signal });
    searches.show(imports);
    if (JSON.stringify(imports) !== shownImports) await duplicates.load(imports);
    shownImports = JSON.stringify(imports);
  }

  followProgress(session, signal, draw);
  return h(
    "div",
    { class: "page" },
    h("div", { class: "row spread" }, pageTitle(sessionTitle(session)), start),
    overview,
    section("Searches", searches.element, form),
    duplicates.element,
  );
}

function embeddingProgress({ encoder, done, total, inUse, problem }) {
  if (problem) return h("p", { class: "notice" }, `Screening goes on without the encoder ${encoder}. ${problem}`);
  if (inUse)
    return h("p", { class: "quiet" }, `The encoder ${encoder} has read every record, and the ranking uses it.`);
  return h(
    "label",
    { class: "stack tight quiet" },
    `The encoder ${encoder} has read ${number(done)} of ${number(total)} texts. You can start screening meanwhile.`,
    h("progress", { value: done, max: total || 1 }),
  );
}

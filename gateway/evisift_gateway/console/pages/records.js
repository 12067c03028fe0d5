// What is in a session: its files, its duplicates and the encoder's progress.

import { imports, isRunning } from "../client/imports.js";
import { followProgress, poolSize } from "../client/progress.js";
import { fill, h, section } from "../parts/dom.js";
import { duplicateSections } from "../parts/duplicates.js";
import { filePicker } from "../parts/file-picker.js";
import { importReport } from "../parts/import-report.js";
import { tally } from "../parts/tally.js";
import { number, sessionTitle } from "../parts/wording.js";

export function recordsPage(session, signal) {
  const overview = h("div", { class: "stack" });
  const duplicates = h("div", { class: "stack wide" });
  const reports = h("ul", { class: "rows", "aria-live": "polite" });
  const start = h("a", { class: "button primary", href: `#/${session.name}/screen`, hidden: true }, "Start screening");
  const picker = filePicker((files) => imports.add(session.name, files, picker.ignoresDecisions()));
  const finished = new Map();
  let recordCount;

  function drawReports() {
    imports.of(session.name).forEach((file, place) => {
      // A finished report is left alone, so that it is announced once and its lists stay open.
      if (finished.get(file)) return;
      finished.set(file, !isRunning(file));
      if (reports.children[place]) reports.children[place].replaceWith(importReport(file));
      else reports.append(importReport(file));
    });
  }

  async function drawProgress({ counts, embedding }) {
    const left = counts.unseen + counts.pending;
    const shown = {
      Records: counts.total,
      Duplicates: counts.duplicates,
      Screened: poolSize(counts) - left,
      "To screen": left,
    };
    fill(overview, tally(shown), embedding && embeddingProgress(embedding));
    start.hidden = !poolSize(counts);
    if (counts.total && counts.total !== recordCount) fill(duplicates, await duplicateSections(session.name, signal));
    recordCount = counts.total;
  }

  drawReports();
  imports.addEventListener("change", drawReports, { signal });
  followProgress(session.name, signal, drawProgress);
  return h(
    "div",
    { class: "page" },
    h("div", { class: "row spread" }, h("h1", { tabindex: -1, dir: "auto" }, sessionTitle(session)), start),
    overview,
    section("Files", reports, picker.element),
    duplicates,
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

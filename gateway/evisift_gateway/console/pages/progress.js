// How far a session has come, whether it may stop, its conflicts and its exports.

import { call } from "../client/api.js";
import { followProgress } from "../client/progress.js";
import { fill, h, redrawn, saveFile } from "../kit/dom.js";
import { page, quiet, section, sessionLink, stack } from "../kit/layout.js";
import { counted, fileName, number, sessionTitle } from "../kit/wording.js";
import { conflictSection } from "../parts/conflicts.js";
import { exportButtons } from "../parts/exports.js";
import { adviceNotices, screeningTally, tally } from "../parts/overview.js";
import { prismaDiagram, prismaFile } from "../parts/prisma.js";
import { randomCheck } from "../parts/random-check.js";
import { recallCurve } from "../parts/recall-curve.js";
import { stopSection } from "../parts/stop.js";

export function progressPage(session, { signal }) {
  const [overview, advice, curve, diagram, agreements] = Array.from({ length: 5 }, () => stack());
  const drawAdvice = redrawn(advice, (texts) => adviceNotices(session, texts));
  const conflicts = conflictSection(session, agreements, signal);
  const stop = stopSection(session, { showConflicts: conflicts.show, signal });
  const check = randomCheck(session);
  const save = () => saveFile(fileName(session, "prisma.svg"), prismaFile(report.prisma));
  const saveButton = h("button", { onclick: save, disabled: true }, "Save as SVG");
  let report;

  async function drawReport(progress) {
    if (report?.version !== progress.version) {
      [report] = await Promise.all([call("GetReport", { session: session.name }, { signal }), conflicts.update()]);
    }
    check.update(report, progress);
    fill(curve, recallCurve(report, progress));
    fill(diagram, prismaDiagram(report.prisma));
    fill(agreements, report.agreements.map(agreement));
    saveButton.disabled = false;
  }

  followProgress(session, signal, (progress) => {
    const { counts } = progress;
    fill(overview, tally({ ...screeningTally(counts), Included: counts.included, Excluded: counts.excluded }));
    drawAdvice(progress.advice);
    return Promise.all([stop.update(progress), drawReport(progress)]);
  });

  const secondLook = sessionLink(session, "history?show=second-look", "Give the exclusions a second look");
  const exported =
    "Records come with their labels, ranks and notes. The audit trail has every vote, and the archive has it all.";
  return page(
    sessionTitle(session),
    overview,
    advice,
    stop.element,
    check.element,
    conflicts.element,
    section("Second look", h("p", {}, secondLook, ", starting with those that look most like your includes.")),
    h("div", { class: "columns" }, section("Recall", curve), section("PRISMA flow", diagram, saveButton)),
    section("Export", quiet(exported), exportButtons(session)),
  );
}

function agreement({ firstReviewer, secondReviewer, recordCount, agreedCount, kappa }) {
  const share = `${number(agreedCount)} of ${counted(recordCount, "record")}`;
  const beyondChance = kappa === undefined ? "" : ` (Cohen's kappa ${kappa.toFixed(2)})`;
  return quiet(`${firstReviewer} and ${secondReviewer} agree on ${share}${beyondChance}.`);
}

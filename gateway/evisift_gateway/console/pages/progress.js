// How far a session has come, whether it may stop, its conflicts and its exports.

import { call } from "../client/api.js";
import { followProgress } from "../client/progress.js";
import { conflictList } from "../parts/conflicts.js";
import { fill, h, saveFile, section } from "../parts/dom.js";
import { exportButtons } from "../parts/exports.js";
import { prismaDiagram, prismaFile } from "../parts/prisma.js";
import { recallCurve } from "../parts/recall-curve.js";
import { stoppingRules } from "../parts/stopping.js";
import { tally } from "../parts/tally.js";
import { counted, fileName, number, sessionTitle } from "../parts/wording.js";

export function progressPage(session, signal) {
  const [overview, rules, curve, diagram, agreements, conflicts] = Array.from({ length: 6 }, () =>
    h("div", { class: "stack" }),
  );
  let report;
  const save = () => saveFile(fileName(session, "prisma.svg"), prismaFile(report.prisma));
  const saveButton = h("button", { onclick: save, disabled: true }, "Save as SVG");

  followProgress(session.name, signal, async (progress) => {
    const { included, excluded, conflicts: conflictCount, pending, unseen } = progress.counts;
    const counts = { Included: included, Excluded: excluded, Conflicts: conflictCount, "To screen": unseen + pending };
    if (report?.version !== progress.version) report = await call("GetReport", { session: session.name }, { signal });
    fill(overview, tally(counts));
    fill(rules, stoppingRules(session, progress));
    fill(curve, recallCurve(report, progress));
    fill(diagram, prismaDiagram(report.prisma));
    fill(agreements, report.agreements.map(agreement));
    saveButton.disabled = false;
    // A list that is on show is left alone, since the reviewer may be working through it.
    if (!conflicts.querySelector("li")) fill(conflicts, await conflictList(session.name, signal));
  });

  const exported =
    "Records come with their labels, ranks and notes. The audit trail has every vote, and the archive has it all.";
  return h(
    "div",
    { class: "page" },
    h("h1", { tabindex: -1, dir: "auto" }, sessionTitle(session)),
    overview,
    section("Can we stop?", rules),
    h("div", { class: "columns" }, section("Recall", curve), section("PRISMA flow", diagram, saveButton)),
    section("Conflicts", agreements, conflicts),
    section("Export", h("p", { class: "quiet" }, exported), exportButtons(session)),
  );
}

function agreement({ firstReviewer, secondReviewer, recordCount, agreedCount, kappa }) {
  const share = `${number(agreedCount)} of ${counted(recordCount, "record")}`;
  const beyondChance = kappa === undefined ? "" : ` (Cohen's kappa ${kappa.toFixed(2)})`;
  return h("p", { class: "quiet" }, `${firstReviewer} and ${secondReviewer} agree on ${share}${beyondChance}.`);
}

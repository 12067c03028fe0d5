// What became of one file.

import { h } from "./dom.js";
import { counted, number } from "./wording.js";

const LONGEST_OPEN_LIST = 5;

export function importReport({ fileName, ignoreDecisions, response, failure }) {
  const body = response
    ? outcome(response, ignoreDecisions)
    : h("p", { class: failure ? "notice bad" : "quiet" }, failure ? `Not imported. ${failure}` : "Importing…");
  return h("li", { class: "stack tight" }, h("h3", { dir: "auto" }, fileName), body);
}

function outcome(response, ignoreDecisions) {
  const { format, addedCount, unchangedCount, duplicateCount, decisionCount, skippedCount, skipped, warnings } =
    response;
  const sentences = [
    `Read as ${format}: ${counted(addedCount, "record")} added.`,
    duplicateCount && `${number(duplicateCount)} of them grouped as duplicates.`,
    unchangedCount && `${number(unchangedCount)} already there.`,
    ignoreDecisions && "Any earlier decisions were left out.",
  ];
  const unlisted = skippedCount - skipped.length;
  const skips = skipped.map(({ line, reason }) => `Line ${line}: ${reason}`);
  if (unlisted) skips.push(`And ${number(unlisted)} more.`);
  return [
    h("p", {}, sentences.filter(Boolean).join(" ")),
    decisionCount &&
      h(
        "p",
        { class: "notice" },
        `This file holds ${counted(decisionCount, "earlier decision")}, now stored as votes of the reviewer “import”. `,
        "The ranking learns from them, and those records will not come up for screening.",
      ),
    skippedCount && list(`${counted(skippedCount, "entry", "entries")} skipped`, skips),
    warnings.length && list(counted(warnings.length, "warning"), warnings),
  ];
}

function list(summary, lines) {
  return h(
    "details",
    { class: "notice", open: lines.length <= LONGEST_OPEN_LIST },
    h("summary", {}, summary),
    h(
      "ul",
      {},
      lines.map((line) => h("li", {}, line)),
    ),
  );
}

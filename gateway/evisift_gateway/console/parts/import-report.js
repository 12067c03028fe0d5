// What one search brought, in words.

import { h } from "../kit/dom.js";
import { bullets, notice, quiet } from "../kit/layout.js";
import { counted, day, number } from "../kit/wording.js";

const LONGEST_OPEN_LIST = 5;
// The server lists an entry that a file holds twice among those that it could not read, though its record is there.
const REPEAT = /It repeats the entry/;
const REWORDED = [
  [
    /the record was already voted on, so '(\w+)' was left out/,
    "the record keeps its earlier vote, not the file's “$1”",
  ],
  [/are not imported\. ImportSession keeps them/, "were not applied, so those records are here like any other"],
];

export function importTitle({ source, fileName }) {
  return source || fileName || "Records of unknown source";
}

// `sent` is this tab's uploads of the file. Only their answers say which lines gave no record.
export function importReport(search, sent) {
  const { source, fileName, format, searchDate, createTime, decisionCount, warnings } = search;
  const latest = sent.at(-1);
  const searched = searchDate && `searched on ${day(searchDate)}`;
  const facts = [source && fileName, format, searched, `added on ${day(createTime)}`];
  const wasSentAgain = latest && !latest.response.addedCount && (sent.length > 1 || search.addedCount);
  const reworded = warnings.map((warning) => REWORDED.reduce((text, words) => text.replace(...words), warning));
  return [
    h("small", { dir: "auto" }, facts.filter(Boolean).join(" · ")),
    h("p", {}, recordSentences(search).filter(Boolean).join(" ")),
    search.unfinished && notice("Only a part of this file is here. Add it again, or undo it, before you stop."),
    wasSentAgain && notice("This file had been added before. Its records are all here, once."),
    decisionCount &&
      notice(
        `This file holds ${counted(decisionCount, "earlier decision")}, now stored as votes. `,
        "The ranking learns from them, and a record that they settle will not come up for screening.",
      ),
    latest?.ignoreDecisions && quiet("Any decisions in the file were ignored, as you chose."),
    skippedEntries(search.skippedCount, latest?.response.skipped),
    warnings.length && list(counted(warnings.length, "warning"), reworded),
  ];
}

function recordSentences({ recordCount, addedCount, duplicateCount, knownStudies }) {
  if (knownStudies) return [`${counted(recordCount, "known study", "known studies")}, for the model to learn from.`];
  const known = recordCount - addedCount;
  if (known && !addedCount) return [`No new record: the session already has the ${number(known)} in this file.`];
  return [
    `${counted(addedCount, "record")} added.`,
    duplicateCount && `${number(duplicateCount)} of them grouped as duplicates.`,
    known && `The session already had ${number(known)} more.`,
  ];
}

function skippedEntries(count, listed) {
  const entries = (some) => counted(some, "entry", "entries");
  if (!count) return [];
  if (!listed) {
    const why = "repeated another, or could not be read. Add the file again to see which.";
    return notice(`${entries(count)} ${why}`);
  }
  const unread = listed
    .filter(({ reason }) => !REPEAT.test(reason))
    .map(({ line, reason }) => `Line ${line}: ${reason}`);
  const [repeats, unlisted] = [listed.length - unread.length, count - listed.length];
  return [
    repeats && h("p", {}, `${entries(repeats)} repeated an earlier one in the file. Each such record is here, once.`),
    unread.length && list(`${entries(unread.length)} could not be read`, unread),
    unlisted && notice(`Another ${entries(unlisted)} repeated one, or could not be read.`),
  ];
}

function list(summary, lines) {
  const open = lines.length <= LONGEST_OPEN_LIST;
  return h("details", { class: "notice", open }, h("summary", {}, summary), bullets(lines));
}

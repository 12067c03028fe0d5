// How far a session has come, in the same words on every page.

import { screeningCounts } from "../client/progress.js";
import { h } from "../kit/dom.js";
import { notice, sessionLink } from "../kit/layout.js";
import { counted, number } from "../kit/wording.js";

// A row of labelled counts.
export function tally(counts) {
  const pair = ([label, count]) => h("div", {}, h("dt", {}, label), h("dd", {}, number(count)));
  return h("dl", { class: "tally" }, Object.entries(counts).map(pair));
}

export function screeningTally(counts) {
  const { screened, awaiting, unread } = screeningCounts(counts);
  return { Screened: screened, "Awaiting a decision": awaiting, "Not read": unread };
}

// It does not count includes, since in dual screening their number would give away a colleague's votes.
export function screeningLine(counts) {
  const { screened, awaiting, pool } = screeningCounts(counts);
  return `${number(screened)} of ${number(pool)} screened${awaiting ? `, ${number(awaiting)} awaiting a decision` : ""}`;
}

export function stopLine({ counts, stale, counting, embedding, unfinishedImportCount, ...verdicts }, rule) {
  const { safeToStop, recordsToRead, recordsToReadAgain } = verdicts[rule];
  if (!screeningCounts(counts).pool) return "There is nothing to screen yet.";
  if (unfinishedImportCount) return "A search is only partly added. Add its file again, or undo it, before you stop.";
  if (safeToStop) return "You can stop now.";
  if (stale) {
    const isReading = embedding && !embedding.inUse && !embedding.problem;
    return `Keep screening. The countdown ${isReading ? "starts once the model has read every record" : "is being worked out"}.`;
  }
  return `${counting ? "About " : ""}${counted(recordsToRead + recordsToReadAgain, "record")} to go before you can stop.`;
}

export function adviceNotices(session, advice) {
  return advice.map((text) => notice(text, " ", sessionLink(session, "settings", "Change the settings")));
}

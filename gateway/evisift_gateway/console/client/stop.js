// The rule that a reviewer goes by, and what stands in the way of its stop.

import { call, listAll } from "./api.js";
import { browserMemory, sessionStamp } from "./memory.js";

const MOST_CHECKED = 1000;

export function chosenRule(session) {
  return browserMemory.recall(`${sessionStamp(session)}rule`) ?? "calibrated";
}

export function chooseRule(session, rule) {
  browserMemory.remember(`${sessionStamp(session)}rule`, rule);
}

// How many of the records in the way are `unread`, `waiting` for a vote and `conflicts`.
// If there are too many to look at, the last two are those of the whole session and `exact` is false.
export async function obstacles(session, rule, { counts, [rule]: { recordsToRead } }, signal) {
  const { unseen, pending, conflicts } = counts;
  if (!pending && !conflicts) return { unread: recordsToRead, waiting: 0, conflicts: 0, exact: true };
  if (recordsToRead > MOST_CHECKED) return { unread: unseen, waiting: pending, conflicts, exact: false };
  const { recordIds } = await call("ListRecordsToRead", { session, rule, pageSize: MOST_CHECKED }, { signal });
  const states = ["RECORD_STATE_PENDING", "RECORD_STATE_CONFLICT"];
  const request = { session, recordIds, states, pageSize: MOST_CHECKED };
  const begun = recordIds.length ? await listAll("ListRecords", request, "records", { signal }) : [];
  const waiting = begun.filter(({ state }) => state === "RECORD_STATE_PENDING").length;
  return { unread: recordIds.length - begun.length, waiting, conflicts: begun.length - waiting, exact: true };
}

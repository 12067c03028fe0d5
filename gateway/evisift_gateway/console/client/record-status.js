// A record's status: its state, and the votes on it that one reviewer may see.

import { call, listAll } from "./api.js";

// Until a record has all its votes, colleagues' votes are not even asked for.
const FULLY_VOTED = new Set(["RECORD_STATE_CONFLICT", "RECORD_STATE_INCLUDED", "RECORD_STATE_EXCLUDED"]);

// Adds the current `votes` to each status of a ListRecords response, and the `version` that they are no older than.
export function withVotes(session, reviewer, { records, version }, signal) {
  return Promise.all(
    records.map(async ({ record, state }) => {
      const request = { session, recordId: record.recordId, standingOnly: true };
      if (!FULLY_VOTED.has(state)) request.reviewer = reviewer;
      const votes = state === "RECORD_STATE_UNSEEN" ? [] : await listAll("ListVotes", request, "votes", { signal });
      return { record, state, votes, version };
    }),
  );
}

// In the order of `recordIds`.
export async function statusesOf(session, reviewer, recordIds, signal) {
  const found = new Map();
  // An empty list would ask for every record. Long records can take several pages.
  for (let wanted = recordIds; wanted.length; wanted = wanted.filter((recordId) => !found.has(recordId))) {
    const page = await call("ListRecords", { session, recordIds: wanted }, { signal });
    for (const each of await withVotes(session, reviewer, page, signal)) found.set(each.record.recordId, each);
    if (!page.nextPageToken) break;
  }
  return recordIds.map((recordId) => found.get(recordId)).filter(Boolean);
}

// A reviewer can hold both a vote on a record and its resolution.
export function ownVotes({ votes }, reviewer) {
  const own = votes.filter((vote) => vote.reviewer === reviewer && !vote.machine);
  return { vote: own.find((each) => !each.adjudicating), resolution: own.find((each) => each.adjudicating) };
}

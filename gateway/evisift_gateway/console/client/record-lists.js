// Lists of a session's records. Each yields pages of `{ entries, more }`, whose entries are record statuses.

import { call, listCall, pages } from "./api.js";
import { statusesOf, withVotes } from "./record-status.js";

const PAGE_SIZE = 20;
// In session versions, each of which is usually one vote.
const [SHORTEST_STEP, LONGEST_STEP] = [50, 1600];

// `filter` has fields of a ListRecordsRequest.
export function matching({ session, reviewer, signal }, filter) {
  const request = { session, ...filter, pageSize: PAGE_SIZE };
  return listCall("ListRecords", request, (page) => withVotes(session, reviewer, page, signal), signal);
}

export function secondLook(viewer) {
  return listed(viewer, "ListExclusionsToRecheck", {}, (page) => page.candidates.map(({ record }) => record.recordId));
}

export function inTheWay(viewer, rule) {
  return listed(viewer, "ListRecordsToRead", { rule }, (page) => page.recordIds);
}

export async function* latestVotedOn(viewer) {
  const { session, reviewer, signal } = viewer;
  const page = async (ids, more) => ({ entries: await statusesOf(session, reviewer, ids, signal), more });
  const seen = new Set();
  const waiting = [];
  for await (const { recordId } of newestFirst(viewer)) {
    if (seen.has(recordId)) continue;
    seen.add(recordId);
    if (waiting.length === PAGE_SIZE) yield page(waiting.splice(0), true);
    waiting.push(recordId);
  }
  yield page(waiting, false);
}

function listed({ session, reviewer, signal }, method, request, idsOf) {
  const entriesOf = (page) => statusesOf(session, reviewer, idsOf(page), signal);
  return listCall(method, { session, ...request, pageSize: PAGE_SIZE }, entriesOf, signal);
}

// ListVotes gives the oldest first, so this reads windows of versions backwards. An empty window doubles the next.
async function* newestFirst({ session, reviewer, signal }) {
  let until = Number((await call("GetSession", { name: session }, { signal })).version);
  for (let step = SHORTEST_STEP; until > 0;) {
    const sinceVersion = Math.max(0, until - step);
    const request = { session, reviewer, standingOnly: true, sinceVersion, pageSize: 200 };
    const found = [];
    for await (const { votes } of pages("ListVotes", request, { signal })) {
      found.push(...votes.filter(({ version }) => Number(version) <= until));
      if (Number(votes.at(-1)?.version) > until) break;
    }
    yield* found.reverse();
    until = sinceVersion;
    step = found.length ? SHORTEST_STEP : Math.min(2 * step, LONGEST_STEP);
  }
}

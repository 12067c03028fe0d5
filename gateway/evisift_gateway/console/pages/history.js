// Finding a record or a past vote, and changing it.

import { outbox } from "../client/outbox.js";
import { inTheWay, latestVotedOn, matching, secondLook } from "../client/record-lists.js";
import { chosenRule } from "../client/stop.js";
import { fill, h } from "../kit/dom.js";
import { actionForm, field, page, stack } from "../kit/layout.js";
import { pagedList } from "../kit/paged-list.js";
import { sessionTitle } from "../kit/wording.js";
import { historyRow } from "../parts/history-row.js";

const own = (label, decision) => ({
  label,
  search: (viewer, query) =>
    matching(viewer, { query, reviewer: viewer.reviewer, decisions: [`DECISION_${decision}`] }),
});
const inStates = (label, ...states) => ({
  label,
  search: (viewer, query) => matching(viewer, { query, states: states.map((state) => `RECORD_STATE_${state}`) }),
});
// A view has `search` if it can be searched by words, and otherwise `list`.
const VIEWS = {
  mine: {
    label: "Your votes and resolutions",
    lead: "Newest first, unless you search.",
    search: (viewer, query) => (query ? matching(viewer, { query, reviewer: viewer.reviewer }) : latestVotedOn(viewer)),
  },
  "my-includes": own("Your includes", "INCLUDE"),
  "my-maybes": own("Your maybes", "MAYBE"),
  "my-excludes": own("Your excludes", "EXCLUDE"),
  all: inStates("All records"),
  included: inStates("Included", "INCLUDED"),
  excluded: inStates("Excluded", "EXCLUDED"),
  awaiting: inStates("Awaiting a decision", "PENDING", "CONFLICT"),
  unread: inStates("Not read", "UNSEEN"),
  "second-look": {
    label: "Exclusions for a second look",
    lead: "The excluded records that look most like your includes come first. A slip is likeliest among them.",
    list: secondLook,
  },
  "in-the-way": {
    label: "In the way of the stop",
    lead: "Each of these needs a decision before you can stop.",
    list: (viewer, session) => inTheWay(viewer, chosenRule(session)),
  },
};

export function historyPage(session, { reviewer, parameters, signal }) {
  const option = ([value, { label }]) => h("option", { value, selected: value === parameters.get("show") }, label);
  const show = h("select", { onchange: load }, Object.entries(VIEWS).map(option));
  const query = h("input", { type: "search", maxlength: 1000, dir: "auto", value: parameters.get("q") ?? "" });
  const search = h("button", { class: "primary" }, "Search");
  const lead = h("p", { class: "quiet", role: "status" });
  const results = stack();
  let listing = new AbortController();

  async function load() {
    listing.abort();
    listing = new AbortController();
    const viewer = { session: session.name, reviewer, signal: AbortSignal.any([signal, listing.signal]) };
    const view = VIEWS[show.value];
    const words = view.search ? query.value.trim() : "";
    query.disabled = search.disabled = !view.search;
    history.replaceState(null, "", `#/${session.name}/history?${new URLSearchParams({ show: show.value, q: words })}`);
    fill(results);
    lead.textContent = "Looking…";
    try {
      await outbox.flushed();
      const rowOf = (status) => historyRow(session, reviewer, status, viewer.signal);
      const empty = words ? "None of these has all those words. Words are matched whole." : "None.";
      const list = await pagedList(view.search?.(viewer, words) ?? view.list(viewer, session), rowOf, empty);
      viewer.signal.throwIfAborted();
      fill(results, list);
    } finally {
      const said = results.querySelector("li") ? [view.lead, "Open a record to change it."] : [];
      if (!viewer.signal.aborted) lead.textContent = said.filter(Boolean).join(" ");
    }
  }

  load();
  const fields = [field("Show", show), field("Words", query, "in the title, abstract or authors"), search];
  // A new search replaces one that is still loading, so the form does not wait for it.
  const form = actionForm("row", () => void load(), fields);
  form.role = "search";
  return page(sessionTitle(session), form, h("section", { class: "card", "aria-label": "Records" }, lead, results));
}

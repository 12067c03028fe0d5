// One record in a list: where it stands, and behind a fold its text and the way to change that.

import { ownVotes } from "../client/standing.js";
import { fill, h } from "../kit/dom.js";
import { DECISION_WORDS, STATE_WORDS, citation, recordTitle } from "../kit/wording.js";
import { abstractOf } from "./candidate.js";
import { decisionPanel } from "./decision.js";
import { fetchedReasons } from "./outside-scores.js";

export function historyRow(session, reviewer, standing, signal) {
  const { record } = standing;
  const status = h("p", { class: "status" });
  const summary = h(
    "summary",
    {},
    h("h2", { dir: "auto" }, recordTitle(record)),
    h("small", {}, citation(record)),
    status,
  );
  const fold = h("details", { class: "entry" }, summary);

  function drawStatus(latest) {
    const { vote, resolution } = ownVotes(latest, reviewer);
    const own = (label, cast) => cast && [" ", h("span", {}, `${label}: ${DECISION_WORDS[cast.decision]}`)];
    const state = h("span", { class: "state", "data-state": latest.state }, STATE_WORDS[latest.state]);
    fill(status, state, own("Your vote", vote), own("Your resolution", resolution));
  }

  function open() {
    const panel = decisionPanel(session, standing, { onChange: drawStatus, signal });
    fold.append(
      h("div", { class: "stack" }, abstractOf(record), fetchedReasons(session, record.recordId, signal), panel),
    );
  }

  fold.addEventListener("toggle", open, { once: true });
  drawStatus(standing);
  return h("li", {}, fold);
}

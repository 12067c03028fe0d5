// One record in a list: where it stands, and when it is opened its abstract and the buttons to vote on it.

import { ownVotes } from "../client/record-status.js";
import { fill, h } from "../kit/dom.js";
import { stack } from "../kit/layout.js";
import { DECISION_WORDS, STATE_WORDS, citation, recordTitle } from "../kit/wording.js";
import { abstractOf } from "./candidate.js";
import { decisionPanel } from "./decision.js";
import { fetchedReasons } from "./outside-scores.js";

export function historyRow(session, reviewer, status, signal) {
  const { record } = status;
  const statusLine = h("p", { class: "status" });
  const reference = [h("h2", { dir: "auto" }, recordTitle(record)), h("small", {}, citation(record))];
  const fold = h("details", { class: "entry" }, h("summary", {}, reference, statusLine));

  function drawStatus(latest) {
    const { vote, resolution } = ownVotes(latest, reviewer);
    const own = (label, cast) => cast && [" ", h("span", {}, `${label}: ${DECISION_WORDS[cast.decision]}`)];
    const state = h("span", { class: "state", "data-state": latest.state }, STATE_WORDS[latest.state]);
    fill(statusLine, state, own("Your vote", vote), own("Your resolution", resolution));
  }

  function open() {
    const panel = decisionPanel(session, status, { onChange: drawStatus, signal });
    fold.append(stack(abstractOf(record), fetchedReasons(session, record.recordId, signal), panel));
  }

  fold.addEventListener("toggle", open, { once: true });
  drawStatus(status);
  return h("li", {}, fold);
}

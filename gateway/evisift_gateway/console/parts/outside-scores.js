// What a judge, such as a language model, says of a record.

import { listAll } from "../client/api.js";
import { fill, h } from "../kit/dom.js";
import { bullets, tightStack } from "../kit/layout.js";

// A score is on its source's own scale, which tells a reviewer nothing. So only the reasons are shown.
export function judgesReasons(scores) {
  const judge = ({ source, reasons }) =>
    h("div", { class: "judge" }, h("p", {}, h("strong", { dir: "auto" }, source), " says:"), bullets(reasons));
  return scores.filter(({ reasons }) => reasons.length).map(judge);
}

// Returns an empty element, which is filled once the server answers.
export function fetchedReasons(session, recordId, signal) {
  const element = tightStack();
  const request = { session: session.name, recordId };
  listAll("ListScores", request, "scores", { signal }).then((scores) => fill(element, judgesReasons(scores)));
  return element;
}

// What a judge, such as a language model, says of a record.

import { listAll } from "../client/api.js";
import { fill, h } from "../kit/dom.js";

// A score is on its source's own scale, which tells a reviewer nothing. So only the reasons are shown.
export function judgesReasons(scores) {
  return scores
    .filter(({ reasons }) => reasons.length)
    .map(({ source, reasons }) =>
      h(
        "div",
        { class: "judge" },
        h("p", {}, h("strong", { dir: "auto" }, source), " says:"),
        h(
          "ul",
          {},
          reasons.map((reason) => h("li", { dir: "auto" }, reason)),
        ),
      ),
    );
}

// It fills once the server answers.
export function fetchedReasons(session, recordId, signal) {
  const element = h("div", { class: "stack tight" });
  const request = { session: session.name, recordId };
  listAll("ListScores", request, "scores", { signal }).then((scores) => fill(element, judgesReasons(scores)));
  return element;
}

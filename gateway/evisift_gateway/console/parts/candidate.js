// A record as it is screened. It shows no score and nobody's vote, so that screening stays blind.

import { h } from "../kit/dom.js";
import { quiet } from "../kit/layout.js";
import { citation, recordTitle } from "../kit/wording.js";
import { highlighted, mark, strongestTerms } from "./highlight.js";

export function candidateText({ record, explanation }) {
  const paragraph = (kind, ...content) => h("p", { class: kind, dir: "auto" }, content);
  return [
    h("h2", { tabindex: -1, dir: "auto" }, highlighted(recordTitle(record), explanation)),
    citation(record) && paragraph("quiet", citation(record)),
    abstractOf(record, explanation),
    record.keywords.length && paragraph("quiet", "Keywords: ", highlighted(record.keywords.join("; "), explanation)),
  ];
}

export function abstractOf({ abstract }, explanation) {
  if (!abstract.trim()) return quiet("This record has no abstract.");
  return h("p", { class: "abstract", dir: "auto" }, highlighted(abstract, explanation));
}

export function candidateTerms({ explanation }) {
  const lines = Object.entries(strongestTerms(explanation))
    .filter(([, terms]) => terms.length)
    .map(([side, terms]) => {
      const marks = terms.map((term, place) => [place && ", ", mark(term, side)]);
      return h("p", {}, side === "for" ? "For: " : "Against: ", marks);
    });
  return [h("h2", {}, "Words behind its rank"), lines.length ? lines : h("p", {}, "None to show yet.")];
}

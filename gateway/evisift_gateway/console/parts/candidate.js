// A record as it is screened. It shows no score and nobody's vote, so that screening stays blind.

import { h } from "./dom.js";
import { highlighted, mark } from "./highlight.js";
import { citation, recordTitle } from "./wording.js";

export function candidateText({ record, explanation }) {
  const paragraph = (kind, ...content) => h("p", { class: kind, dir: "auto" }, content);
  return [
    h("h2", { tabindex: -1, dir: "auto" }, highlighted(recordTitle(record), explanation)),
    citation(record) && paragraph("quiet", citation(record)),
    record.abstract.trim()
      ? paragraph("abstract", highlighted(record.abstract, explanation))
      : paragraph("quiet", "This record has no abstract."),
    record.keywords.length && paragraph("quiet", "Keywords: ", highlighted(record.keywords.join("; "), explanation)),
  ];
}

export function candidateTerms({ explanation: { termsFor = [], termsAgainst = [] } = {} }) {
  const line = (label, terms) =>
    terms.length &&
    h(
      "p",
      {},
      `${label}: `,
      terms.map(({ term, weight }, place) => [place && ", ", mark(term, weight)]),
    );
  return [
    h("h2", {}, "Words behind its rank"),
    line("For", termsFor),
    line("Against", termsAgainst),
    !termsFor.length && !termsAgainst.length && h("p", {}, "None yet. They are learned from the votes."),
  ];
}

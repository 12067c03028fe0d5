// Two records side by side, with their differences marked.

import { markDifferences } from "../kit/differences.js";
import { h } from "../kit/dom.js";

const FIELDS = {
  Title: ({ title }) => title,
  Authors: ({ authors }) => authors.join("; "),
  "Published in": ({ journal, year, volume, issue, pages }) =>
    [journal, year, volume, issue, pages].filter(Boolean).join(", "),
  Identifiers: ({ doi, pmid }) => [doi && `doi:${doi}`, pmid && `PMID ${pmid}`].filter(Boolean).join(" · "),
  Abstract: ({ abstract }) => abstract.trim(),
};

// `sourcesOf` gives the names of the searches that found a record.
export function recordPair(records, sourcesOf) {
  const rows = Object.entries(FIELDS)
    .map(([label, textOf]) => [label, records.map(textOf)])
    .filter(([, texts]) => texts.some(Boolean))
    .map(([label, texts]) => [label, texts.every(Boolean) ? markDifferences(...texts) : texts]);
  rows.unshift(["Found by", records.map((record) => sourcesOf(record).join("; "))]);
  const side = (text) => h("dd", { dir: "auto" }, text || h("span", { class: "quiet" }, "None"));
  const line = ([label, texts]) => h("div", {}, h("dt", {}, label), texts.map(side));
  return h("dl", { class: "pair" }, rows.map(line));
}

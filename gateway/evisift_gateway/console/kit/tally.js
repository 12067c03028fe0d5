// A row of labelled counts.

import { h } from "./dom.js";
import { number } from "./wording.js";

export function tally(counts) {
  const pairs = Object.entries(counts).map(([label, count]) => [h("dt", {}, label), h("dd", {}, number(count))]);
  return h(
    "dl",
    { class: "tally" },
    pairs.map((pair) => h("div", {}, pair)),
  );
}

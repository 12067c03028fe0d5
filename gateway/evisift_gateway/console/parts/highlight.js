// Marking an explanation's words and word pairs in a record's text.

import { h } from "../kit/dom.js";

// With every term marked, an abstract is hard to read.
const [SHOWN_FOR, SHOWN_AGAINST] = [5, 3];
// Words as the server finds them: runs of letters and digits, or single characters of scripts without spaces.
const UNSPACED = "[\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3040-\\u30ff\\u3400-\\u9fff\\u{20000}-\\u{3ffff}]";
const WORD = new RegExp(`${UNSPACED}|(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}\\u00ad])+`, "gu");

export function strongestTerms({ termsFor = [], termsAgainst = [] } = {}) {
  const first = (terms, count) => terms.slice(0, count).map(({ term }) => term);
  return { for: first(termsFor, SHOWN_FOR), against: first(termsAgainst, SHOWN_AGAINST) };
}

export function highlighted(text, explanation) {
  const parts = [];
  let written = 0;
  for (const { side, start, end } of runs(text, strongestTerms(explanation))) {
    parts.push(text.slice(written, start), mark(text.slice(start, end), side));
    written = end;
  }
  return [...parts, text.slice(written)];
}

export function mark(text, side) {
  return h("mark", { class: side }, text);
}

// Neighbouring words that count the same way make one run.
function runs(text, terms) {
  const words = [...text.matchAll(WORD)];
  const folded = words.map(([word]) => fold(word));
  const found = [];
  let previous;
  words.forEach(({ 0: word, index }, place) => {
    const [before, own, after] = [folded[place - 1] ?? "", folded[place], folded[place + 1] ?? ""];
    const forms = [own, `${before} ${own}`, `${own} ${after}`];
    const side = ["for", "against"].find((each) => forms.some((form) => terms[each].includes(form)));
    if (side && side === previous) found.at(-1).end = index + word.length;
    else if (side) found.push({ side, start: index, end: index + word.length });
    previous = side;
  });
  return found;
}

function fold(word) {
  return word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\u00ad]/g, "")
    .replaceAll("ß", "ss")
    .replaceAll("ς", "σ")
    .normalize("NFC");
}

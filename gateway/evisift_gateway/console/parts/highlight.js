// Marking an explanation's words and word pairs in a record's text.

import { h } from "./dom.js";

// Words as the server finds them: runs of letters and digits, or single characters of scripts without spaces.
const UNSPACED = "[\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3040-\\u30ff\\u3400-\\u9fff\\u{20000}-\\u{3ffff}]";
const WORD = new RegExp(`${UNSPACED}|(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}\\u00ad])+`, "gu");

export function highlighted(text, { termsFor = [], termsAgainst = [] } = {}) {
  const weights = new Map([...termsFor, ...termsAgainst].map(({ term, weight }) => [term, weight]));
  const words = [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    term: fold(word),
    start: index,
    end: index + word.length,
  }));
  const parts = [];
  let written = 0;
  words.forEach((word, place) => {
    const next = words[place + 1];
    const pairWeight = next && weights.get(`${word.term} ${next.term}`);
    const weight = pairWeight ?? weights.get(word.term);
    const end = pairWeight ? next.end : word.end;
    if (!weight || end <= written) return;
    const start = Math.max(word.start, written);
    parts.push(text.slice(written, start), mark(text.slice(start, end), weight));
    written = end;
  });
  return [...parts, text.slice(written)];
}

export function mark(text, weight) {
  return h("mark", { class: weight > 0 ? "for" : "against" }, text);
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

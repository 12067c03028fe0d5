// Two texts, each with the words marked that the other lacks. Case and punctuation are no difference.

import { h } from "./dom.js";

const SEGMENTER = new Intl.Segmenter(undefined, { granularity: "word" });
// Aligning takes a cell for each pair of words. Past this many, a word is only looked for anywhere in the other text.
const MOST_CELLS = 4_000_000;

export function markDifferences(...texts) {
  const words = texts.map((text) => [...SEGMENTER.segment(text)].filter(({ isWordLike }) => isWordLike));
  const [one, other] = words.map((each) => each.map(({ segment }) => segment.toLowerCase()));
  const shared = one.length * other.length > MOST_CELLS ? foundAnywhere(one, other) : aligned(one, other);
  return texts.map((text, side) => marked(text, words[side], shared[side]));
}

// For each side, the places of the words in their longest common subsequence.
function aligned(one, other) {
  const longest = Array.from({ length: one.length + 1 }, () => new Uint16Array(other.length + 1));
  for (let i = one.length - 1; i >= 0; i--) {
    for (let j = other.length - 1; j >= 0; j--) {
      longest[i][j] = one[i] === other[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const shared = [new Set(), new Set()];
  for (let i = 0, j = 0; i < one.length && j < other.length;) {
    if (one[i] === other[j]) {
      shared[0].add(i++);
      shared[1].add(j++);
    } else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return shared;
}

function foundAnywhere(one, other) {
  const places = (words, wanted) => new Set([...words.keys()].filter((place) => wanted.has(words[place])));
  return [places(one, new Set(other)), places(other, new Set(one))];
}

// Neighbouring words make one mark.
function marked(text, words, shared) {
  const parts = [];
  let written = 0;
  words.forEach(({ segment, index }, place) => {
    if (shared.has(place)) return;
    if (!place || shared.has(place - 1))
      parts.push(text.slice(written, (written = index)), h("mark", { class: "differs" }));
    parts.at(-1).append(text.slice(written, (written = index + segment.length)));
  });
  return [...parts, text.slice(written)];
}

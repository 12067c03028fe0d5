// Both stopping rules, in plain words.

import { h } from "./dom.js";
import { counted, number, percent } from "./wording.js";

const RULES = {
  strict: {
    name: "Strict rule",
    meaning: "A statistical test that gives the ranking no credit. It asks for more reading, and is easier to defend.",
  },
  calibrated: {
    name: "Calibrated rule",
    meaning: "It credits the ranking for beating chance, as on finished reviews. It stops sooner, with no guarantee.",
  },
};

export function stoppingRules({ recallTarget, confidence }, progress) {
  const aim = `${percent(recallTarget)} of the relevant records, with ${percent(confidence)} confidence`;
  const rules = Object.entries(RULES).map(([rule, wording]) => verdict(wording, progress[rule]));
  return [
    progress.stale && h("p", { class: "notice" }, progress.strict.statement),
    h("p", {}, `The aim is to have found ${aim}. `, estimate(progress)),
    h("div", { class: "columns" }, rules),
  ];
}

// Which rules say stop, or "" if neither does.
export function stopAdvice({ strict, calibrated }) {
  if (strict.safeToStop) return "The strict rule says that you may stop.";
  return calibrated.safeToStop ? "The calibrated rule says that you may stop. The strict rule does not yet." : "";
}

function verdict({ name, meaning }, { safeToStop, statement, recordsToRead }) {
  return h(
    "div",
    { class: `rule stack tight ${safeToStop ? "safe" : ""}` },
    h("h3", {}, `${name}: ${safeToStop ? "you may stop" : "keep screening"}`),
    h("p", {}, meaning),
    recordsToRead > 0 && h("p", {}, `As things stand, ${counted(recordsToRead, "record")} to go.`),
    h(
      "details",
      { open: safeToStop },
      h("summary", {}, safeToStop ? "For your methods section" : "Why not yet"),
      statement,
    ),
  );
}

function estimate({ relevantLeft, counts }) {
  if (!relevantLeft || !counts.unseen) return "";
  const { expected, low, high } = relevantLeft;
  const left = counted(Math.round(expected), "relevant record");
  return `The calibrated rule estimates ${left} left to find (${number(low)} to ${number(high)}).`;
}

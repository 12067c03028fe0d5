// Whether the team can stop, what stands in the way, and storing the stop.

import { listAll, write } from "../client/api.js";
import { outbox } from "../client/outbox.js";
import { chooseRule, chosenRule, obstacles } from "../client/stop.js";
import { copyable } from "../kit/copy.js";
import { actionButton, fill, h, keyedRows, redrawn, setText } from "../kit/dom.js";
import { notice, quiet, section, sessionLink, tightStack } from "../kit/layout.js";
import { counted, day, number, percent } from "../kit/wording.js";
import { stopLine } from "./overview.js";

const RULES = {
  calibrated: [
    "Calibrated rule",
    "It credits the ranking for beating chance, as on finished reviews. It stops sooner, with no guarantee.",
  ],
  strict: [
    "Strict rule",
    "A statistical test that gives the ranking no credit. It asks for more reading, and is easier to defend.",
  ],
};

// Call `update` with each progress.
export function stopSection(session, { showConflicts, signal }) {
  const line = h("p", { class: "verdict", role: "status", tabindex: -1 });
  const [next, aim, stored] = [tightStack(), quiet(), h("ul", { class: "rows" })];
  const storedPart = tightStack(h("h3", { tabindex: -1 }, "Stored stops"), stored);
  storedPart.hidden = true;
  const nextStep = ({ inTheWay, sentence }) => [inTheWay && obstacleLinks(inTheWay), sentence && offer(sentence)];
  const drawNext = redrawn(next, nextStep, line);
  const drawStored = keyedRows(stored, storedStop);
  let progress;

  async function update(latest) {
    progress = latest;
    const rule = chosenRule(session);
    const { safeToStop, statement, recordsToRead, recordsToReadAgain } = latest[rule];
    setText(line, stopLine(latest, rule));
    line.classList.toggle("safe", safeToStop);
    setText(aim, aimOf(session, latest));
    const stops = await listAll("ListStops", { session: session.name }, "stops", { signal });
    const isInTheWay = recordsToRead + recordsToReadAgain && !latest.stale;
    const inTheWay = isInTheWay && { ...(await obstacles(session.name, rule, latest, signal)), recordsToReadAgain };
    if (latest !== progress || rule !== chosenRule(session)) return;
    const isCurrent = (stop) => stop.status === "STOP_STATUS_CURRENT" && stop.statement.startsWith(statement);
    const isStored = stops.some((stop) => stop.rule === rule && isCurrent(stop));
    drawNext({ inTheWay, sentence: safeToStop && !isStored && statement });
    drawStored(stops.reverse());
    storedPart.hidden = !stops.length;
  }

  function obstacleLinks({ unread, waiting, conflicts, exact, recordsToReadAgain }) {
    const some = (count, noun) => (exact ? counted(count, noun) : `the ${noun}s`);
    const link = (place, text, onclick) => h("li", {}, sessionLink(session, place, text, { onclick }));
    const toConflicts = (event) => {
      event.preventDefault();
      showConflicts();
    };
    return h(
      "ul",
      { class: "obstacles" },
      unread && link("screen", `Screen ${some(unread, "unread record")}`),
      recordsToReadAgain && link("screen", `Read ${counted(recordsToReadAgain, "exclusion")} again`),
      waiting &&
        link(`history?show=${exact ? "in-the-way" : "awaiting"}`, `Get another vote on ${some(waiting, "record")}`),
      conflicts && link("progress", `Resolve ${some(conflicts, "conflict")}`, toConflicts),
    );
  }

  function offer(sentence) {
    const why =
      "Store the stop to keep this sentence for your methods section, with the evidence that lets anyone check it.";
    return [h("p", {}, why), copyable(sentence, actionButton("Store the stop", store, { class: "primary" }))];
  }

  async function store() {
    await outbox.flushed();
    await write("CreateStop", { session: session.name, rule: chosenRule(session) });
    await update(progress);
    storedPart.firstChild.focus();
  }

  const choice = ruleChoice(session, () => progress && update(progress));
  return { element: section("Can we stop?", line, next, storedPart, aim, choice), update };
}

function ruleChoice(session, onChange) {
  const summary = h("summary", {});
  const name = () => fill(summary, `${RULES[chosenRule(session)][0]}: change`);
  const options = Object.entries(RULES).map(([rule, [label, meaning]]) => {
    const onchange = () => {
      chooseRule(session, rule);
      name();
      onChange();
    };
    const input = h("input", { type: "radio", name: "rule", checked: rule === chosenRule(session), onchange });
    return h("label", { class: "check" }, input, h("span", {}, h("strong", {}, `${label}. `), meaning));
  });
  const group = h("div", { class: "stack tight", role: "radiogroup", "aria-label": "Stopping rule" }, options);
  return h("details", {}, name(), group);
}

function storedStop({ rule, createTime, statement, status, statusReason }) {
  const facts = `${RULES[rule]?.[0] ?? rule} · stored on ${day(createTime)}`;
  const warning = statusReason && notice(status === "STOP_STATUS_REFUTED" ? "Refuted. " : "Outdated. ", statusReason);
  return h("li", { class: "stack tight" }, h("small", {}, facts), warning, copyable(statement));
}

function aimOf({ recallTarget, confidence }, { relevantLeft, counts }) {
  const aim = `The aim is to have found ${percent(recallTarget)} of the relevant records, with ${percent(confidence)} confidence.`;
  if (!relevantLeft || !counts.unseen) return aim;
  const { expected, low, high } = relevantLeft;
  return `${aim} An estimate of those still to find: ${number(Math.round(expected))} (${number(low)} to ${number(high)}).`;
}

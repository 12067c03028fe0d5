// Checking a stop on a random sample of the unread records.

import { write } from "../client/api.js";
import { copyable } from "../kit/copy.js";
import { h, keyedRows } from "../kit/dom.js";
import { actionForm, field, quiet, section, sessionLink } from "../kit/layout.js";
import { counted } from "../kit/wording.js";

const LARGEST = 10_000;
const LEAD =
  "Screen a random sample of the unread records, to see how many relevant ones the rest can hold at most. " +
  "It owes nothing to the ranking, but a small sample can promise little.";

// Call `update` with each report.
export function randomCheck(session) {
  const size = h("input", { type: "number", required: true, min: 1, max: LARGEST, value: 100 });
  const button = h("button", {}, "Draw a sample");
  const form = actionForm("row", drawSample, field("Records to draw", size, "or all, if fewer are unread"), button);
  const list = h("ul", { class: "rows", "aria-live": "polite" });
  const showSamples = keyedRows(list, (sample) => h("li", { class: "stack tight" }, sampleText(session, sample)));
  const element = section("Random check", quiet(LEAD), list, form);

  async function drawSample() {
    await write("CreateSample", { session: session.name, size: size.valueAsNumber });
    form.hidden = true;
    element.querySelector("h2").focus();
  }

  // It is offered once there is a stop to check, and one sample at a time.
  function update({ samples, prisma }, { strict, calibrated }) {
    const hasStop = strict.safeToStop || calibrated.safeToStop || prisma.ineligibleByAutomation;
    showSamples(samples);
    form.hidden = !hasStop || !prisma.unread || samples.some(({ recordIds }) => recordIds.length);
    element.hidden = form.hidden && !samples.length;
  }

  element.hidden = true;
  return { element, update };
}

function sampleText(session, { statement, size, recordIds: left }) {
  if (!left.length) return copyable(statement);
  const text = `The sample has ${counted(size, "record")}, and ${counted(left.length, "still needs", "still need")}`;
  return h("p", {}, `${text} a decision. `, sessionLink(session, "screen", "Screen the sample"));
}

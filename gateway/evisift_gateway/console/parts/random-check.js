// Checking a stop on a random sample of the unread records.

import { write } from "../client/api.js";
import { copyable } from "../kit/copy.js";
import { field, h, keyedRows, section, whileBusy } from "../kit/dom.js";
import { counted } from "../kit/wording.js";

const LARGEST = 10_000;
const LEAD =
  "Screen a random sample of the unread records, to see how many relevant ones the rest can hold at most. " +
  "It owes nothing to the ranking, but a small sample can promise little.";

// Call `update` with each report.
export function randomCheck(session) {
  const size = h("input", { type: "number", required: true, min: 1, max: LARGEST, value: 100 });
  const button = h("button", {}, "Draw a sample");
  const form = h("form", { class: "row", onsubmit }, field("Records to draw", size, "or all, if fewer are unread"), button);
  const list = h("ul", { class: "rows", "aria-live": "polite" });
  const drawSamples = keyedRows(list, (sample) => h("li", { class: "stack tight" }, sampleText(session, sample)));
  const element = section("Random check", h("p", { class: "quiet" }, LEAD), list, form);

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(button, async () => {
      await write("CreateSample", { session: session.name, size: size.valueAsNumber });
      form.hidden = true;
      element.querySelector("h2").focus();
    });
  }

  // It is offered once there is a stop to check, and one sample at a time.
  function update({ samples, prisma }, { strict, calibrated }) {
    const hasStop = strict.safeToStop || calibrated.safeToStop || prisma.ineligibleByAutomation;
    drawSamples(
      samples.map(({ name, statement, size, recordIds }) => ({ name, statement, size, left: recordIds.length })),
    );
    form.hidden = !hasStop || !prisma.unread || samples.some(({ recordIds }) => recordIds.length);
    element.hidden = form.hidden && !samples.length;
  }

  element.hidden = true;
  return { element, update };
}

function sampleText(session, { statement, size, left }) {
  if (!left) return copyable(statement);
  const link = h("a", { href: `#/${session.name}/screen` }, "Screen the sample");
  return h(
    "p",
    {},
    `The sample has ${counted(size, "record")}, and ${counted(left, "still needs", "still need")} a decision. `,
    link,
  );
}

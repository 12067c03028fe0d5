// The settings of a session as form fields. Each has a `control`, its labelled `element`, and `read` for its value.

import { call } from "../client/api.js";
import { fill, h } from "../kit/dom.js";
import { field, tightStack } from "../kit/layout.js";

// What a new session needs.
export function basicFields({ question, criteria, displayName, votesPerRecord = 1, voteCount } = {}) {
  return {
    question: text("Question", "", h("textarea", { required: true, rows: 2, dir: "auto" }, question)),
    criteria: text("Criteria", "what to include and exclude", h("textarea", { rows: 4, dir: "auto" }, criteria)),
    displayName: text("Short name", "optional", h("input", { maxlength: 256, dir: "auto", value: displayName })),
    votesPerRecord: reviewers(votesPerRecord, Number(voteCount) > 0),
  };
}

export function furtherFields(session, signal) {
  const reasons = h("textarea", { rows: 4, dir: "auto" }, session.exclusionReasons.join("\n"));
  const languages = h("input", { value: session.eligibleLanguages.join(", ") });
  return {
    exclusionReasons: list("Reasons for exclusion", "one a line", reasons, /\n/),
    preset: preset(session.preset, signal),
    eligibleLanguages: list("Eligible languages", "codes such as en, de; empty means all", languages, /[\s,;]/),
    secondReading: secondReading(session.secondReading),
    recallTarget: share("Share of the relevant records to find", session.recallTarget),
    confidence: share("Confidence", session.confidence),
  };
}

export function elementsOf(fields) {
  return Object.values(fields).map(({ element }) => element);
}

export function valuesOf(fields, names = Object.keys(fields)) {
  return Object.fromEntries(names.map((name) => [name, fields[name].read()]));
}

function text(label, hint, control) {
  return { label, control, element: field(label, control, hint), read: () => control.value.trim() };
}

function list(label, hint, control, separator) {
  const read = () => control.value.split(separator).flatMap((each) => each.trim() || []);
  return { ...text(label, hint, control), read };
}

function share(label, value) {
  const percent = Number((100 * value).toPrecision(10));
  const control = h("input", { type: "number", required: true, min: 50, max: 99.9999, step: "any", value: percent });
  return { ...text(label, "in percent", control), read: () => Number((control.valueAsNumber / 100).toPrecision(10)) };
}

function reviewers(count, isFixed) {
  const label = `${count > 2 ? count : "Two"} reviewers screen each record`;
  const control = h("input", { type: "checkbox", checked: count > 1, disabled: isFixed });
  const why = isFixed && h("small", {}, " fixed since the first vote");
  const element = h("label", { class: "check" }, control, h("span", {}, label, why));
  return { label, control, element, read: () => (control.checked ? Math.max(2, count) : 1) };
}

function secondReading(setting) {
  const label = "Have the likeliest exclusions read a second time before a stop";
  const control = h("input", { type: "checkbox", checked: setting !== "SECOND_READING_NONE" });
  const element = h("label", { class: "check" }, control, h("span", {}, label));
  return { label, control, element, read: () => `SECOND_READING_${control.checked ? "TARGETED" : "NONE"}` };
}

// The catalog needs the learner, so the form does not wait for it.
function preset(current, signal) {
  const control = h("select", { "aria-describedby": "preset-description" }, h("option", {}, current));
  const description = h("small", { id: "preset-description" });
  call("GetCatalog", {}, { signal }).then(({ presets }) => {
    const describe = () => fill(description, presets.find(({ name }) => name === control.value)?.description);
    control.replaceChildren(...presets.map(({ name }) => h("option", { selected: name === control.value }, name)));
    control.addEventListener("change", describe);
    describe();
  });
  const chooser = text("Model", "the preset that ranks the records", control);
  return { ...chooser, element: tightStack(chooser.element, description) };
}

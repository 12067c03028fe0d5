// What was typed into a form, kept in this tab until it is saved.

import { tabMemory } from "../client/memory.js";

// Puts an earlier draft into the controls of the named `fields`, and keeps each edit.
// `basis` is what the first edit was made on.
export function formDraft(name, fields, basis) {
  const property = (control) => (control.type === "checkbox" ? "checked" : "value");
  let draft = tabMemory.recall(name) ?? { basis, values: {} };
  const keep = (changes) => tabMemory.remember(name, (draft = { ...draft, ...changes }));
  for (const [key, { control }] of Object.entries(fields)) {
    // A select may not have its options yet.
    if (key in draft.values && control.options) control.add(new Option(draft.values[key]));
    if (key in draft.values) control[property(control)] = draft.values[key];
    control.addEventListener("input", () => keep({ values: { ...draft.values, [key]: control[property(control)] } }));
  }
  return {
    edited: () => Object.keys(draft.values),
    basis: () => draft.basis,
    rebase: (newer) => keep({ basis: newer }),
    discard: () => tabMemory.forget(name),
  };
}

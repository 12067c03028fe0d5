// Questions that must be answered before anything else.

import { h } from "./dom.js";
import { field, quiet, row } from "./layout.js";

// Resolves to the value of the button that was pressed, or "" after Escape. The first button has the focus.
export function ask(title, content, buttons, signal) {
  signal?.throwIfAborted();
  const pressable = buttons.map(({ label, ...attributes }) => h("button", attributes, label));
  const body = [h("h2", {}, title), content, row(pressable)];
  const dialog = h("dialog", { "aria-label": title }, h("form", { method: "dialog", class: "stack" }, body));
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve, reject) => {
    const abandon = () => {
      dialog.remove();
      reject(signal.reason);
    };
    signal?.addEventListener("abort", abandon);
    dialog.addEventListener("close", () => {
      signal?.removeEventListener("abort", abandon);
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

export async function askForText(title, explanation, label, attributes, signal) {
  const input = h("input", { required: true, ...attributes });
  const content = [quiet(explanation), field(label, input)];
  const given = await ask(title, content, [{ label: "Continue", class: "primary", value: "given" }], signal);
  return given && input.value.trim();
}

// For what cannot be taken back. Enter alone cancels.
export async function confirmed(title, explanation, action, signal) {
  const buttons = [
    { label: "Cancel", value: "" },
    { label: action, class: "exclude", value: "yes" },
  ];
  return Boolean(await ask(title, h("p", { dir: "auto" }, explanation), buttons, signal));
}

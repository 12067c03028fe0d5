// Single-key shortcuts that cannot fire by accident.

import { h } from "./dom.js";

const TURNED_OFF = "evisift.shortcuts-off";
const TYPING = "textarea, select, input:not([type=checkbox])";

// `actions` maps a lower-case key to its function. Returns an off switch, since speech input can type stray letters.
export function shortcuts(actions, signal) {
  const enabled = h("input", { type: "checkbox", checked: !localStorage.getItem(TURNED_OFF) });
  enabled.addEventListener("change", () => localStorage.setItem(TURNED_OFF, enabled.checked ? "" : "yes"));

  function onKey(event) {
    const action = actions[keyOf(event)];
    const isPlainPress = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
    const isElsewhere = event.target.matches(TYPING) || document.querySelector("dialog[open]");
    if (!action || !enabled.checked || !isPlainPress || isElsewhere) return;
    event.preventDefault();
    action();
  }

  addEventListener("keydown", onKey, { signal });
  return h("label", { class: "check shortcuts" }, enabled, "Keyboard shortcuts");
}

// A layout with no Latin letters goes by where the key is, and so do digits, which some layouts keep under Shift.
function keyOf({ key = "", code = "" }) {
  const byPlace = code.startsWith("Digit") || /^[^\p{ASCII}\p{Script=Latin}]+$/u.test(key);
  return (byPlace ? code.replace(/^(Key|Digit)/, "") : key).toLowerCase();
}

// A sentence with a button that copies it.

import { actionButton, h } from "./dom.js";
import { row, tightStack } from "./layout.js";

export function copyable(text, ...otherButtons) {
  const sentence = h("p", { class: "statement" }, text);
  const outcome = h("span", { class: "done", role: "status" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      outcome.textContent = "Copied.";
    } catch {
      // There is no navigator.clipboard on plain HTTP.
      getSelection().selectAllChildren(sentence);
      outcome.textContent = document.execCommand("copy") ? "Copied." : "Selected. Copy it with your keyboard.";
    }
  }

  const buttons = row(otherButtons, actionButton("Copy", copy), outcome);
  return tightStack(sentence, buttons);
}

// Asking who the reviewer is, and for an API key.

import { field, h } from "./dom.js";

const REVIEWER = "evisift.reviewer";
const button = document.querySelector("#reviewer");

// The reviewer's name, which is asked for once. Empty if they decline.
export async function reviewerName() {
  return localStorage.getItem(REVIEWER) ?? askForName();
}

export function showReviewer({ onChange }) {
  button.addEventListener("click", async () => (await askForName()) && onChange());
  // A page must not go on voting under the old name when another tab has changed it.
  addEventListener("storage", ({ key, oldValue }) => {
    drawButton();
    if (key === REVIEWER && oldValue) onChange();
  });
  drawButton();
}

export async function askForKey(wasRefused) {
  const explanation = wasRefused
    ? "The server does not accept that key. It may be mistyped or revoked."
    : "This server needs a key, which its operator can give you. It is kept until you close this tab.";
  const input = { type: "password", autocomplete: "off", pattern: "\\s*[!-~]+\\s*" };
  let key;
  while (!key) key = await ask("This server is locked", explanation, "API key", input);
  return key;
}

async function askForName() {
  const explanation = "Your votes are stored under this name. Use the same one each time.";
  const input = { value: localStorage.getItem(REVIEWER) ?? "", autocomplete: "name", maxlength: 256 };
  const name = await ask("Who is screening?", explanation, "Your name", { ...input, pattern: ".*\\S.*" });
  if (name) localStorage.setItem(REVIEWER, name);
  drawButton();
  return name;
}

function drawButton() {
  const name = localStorage.getItem(REVIEWER);
  button.hidden = !name;
  button.textContent = name;
  button.ariaLabel = `Reviewer: ${name}. Change`;
}

function ask(title, explanation, label, attributes) {
  const input = h("input", { required: true, ...attributes });
  const form = h(
    "form",
    { method: "dialog", class: "stack" },
    h("h2", {}, title),
    h("p", { class: "quiet" }, explanation),
    field(label, input),
    h("button", { class: "primary", value: "given" }, "Continue"),
  );
  const dialog = document.body.appendChild(h("dialog", { "aria-label": title }, form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue ? input.value.trim() : "");
    });
  });
}

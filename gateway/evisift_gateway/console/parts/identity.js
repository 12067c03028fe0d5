// Who the reviewer is: their name and their API key.

import { listAll } from "../client/api.js";
import { apiKey } from "../client/key.js";
import { sessionStamp, tabMemory } from "../client/memory.js";
import { outbox } from "../client/outbox.js";
import { uploads } from "../client/uploads.js";
import { ask, askForText, confirmed } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { counted } from "../kit/wording.js";

const REVIEWER = "evisift.reviewer";
const [nameButton, signOutButton] = ["reviewer", "sign-out"].map((id) => document.getElementById(id));
const signOuts = new BroadcastChannel("evisift.sign-out");

export function signedIn() {
  return localStorage.getItem(REVIEWER) ?? "";
}

// The name to vote under, which is asked for once. Empty if they decline.
// The server compares names exactly, so a second spelling would make a second reviewer.
export async function reviewerIn(session, signal) {
  const known = `${sessionStamp(session)}reviewer`;
  let name = signedIn() || (await askForName(signal));
  while (name && name !== tabMemory.recall(known)) {
    const team = await listAll("ListReviewers", { session: session.name }, "reviewers", { signal });
    if (team.includes(name)) tabMemory.remember(known, name);
    const alike = !team.includes(name) && team.find((each) => plainLetters(each) === plainLetters(name));
    if (!alike) break;
    name = await askIfSame(name, alike, signal);
  }
  return name;
}

export function showIdentity({ onChange }) {
  apiKey.ask = askForKey;
  apiKey.addEventListener("change", draw);
  apiKey.addEventListener("change", onChange);
  nameButton.addEventListener("click", async () => (await askForName()) && onChange());
  signOutButton.addEventListener("click", signOut);
  signOuts.addEventListener("message", forgetTab);
  // A page must not go on voting under the old name when another tab has changed it.
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    draw();
    if (key === REVIEWER && oldValue && newValue) onChange();
  });
  draw();
}

async function signOut() {
  const unsaved = outbox.entries().length;
  const waiting = `${counted(unsaved, "vote")} not saved yet will wait in this browser until you sign in again.`;
  const warnings = [unsaved && waiting, uploads.busy && "A file that is being added will have to be added again."];
  if (warnings.some(Boolean) && !(await confirmed("Sign out?", warnings.filter(Boolean).join(" "), "Sign out"))) return;
  localStorage.removeItem(REVIEWER);
  signOuts.postMessage("");
  forgetTab();
}

function forgetTab() {
  uploads.forget(() => true);
  tabMemory.forgetAll();
  history.replaceState(null, "", "#/");
  apiKey.set(undefined);
}

async function askForKey(wasRefused) {
  const explanation = wasRefused
    ? "The server does not accept that key. It may be mistyped or revoked."
    : "This server needs a key, which its operator can give you. It is kept until you close this tab.";
  const input = { type: "password", autocomplete: "off", pattern: "\\s*[!-~]+\\s*" };
  let key;
  while (!key) key = await askForText("This server is locked", explanation, "API key", input);
  return key;
}

async function askForName(signal, explanation = "Your votes are stored under this name. Use the same one each time.") {
  const input = { value: signedIn(), autocomplete: "name", maxlength: 256, pattern: ".*\\S.*" };
  return keepName(await askForText("Who is screening?", explanation, "Your name", input, signal));
}

async function askIfSame(name, alike, signal) {
  const content = h("p", {}, `You gave the name “${name}”, and this session already has a reviewer “${alike}”.`);
  const buttons = [
    { label: "Yes, that is me", class: "primary", value: "same" },
    { label: "No, I am someone else", value: "other" },
  ];
  const answer = await ask(`Are you ${alike}?`, content, buttons, signal);
  if (answer === "other") return askForName(signal, `Add to your name, so that nobody takes you for “${alike}”.`);
  return answer && keepName(alike);
}

function keepName(name) {
  if (name) localStorage.setItem(REVIEWER, name);
  draw();
  return name;
}

// A name without its case, accents, spaces and punctuation.
function plainLetters(name) {
  const plain = name.normalize("NFKD").toUpperCase();
  return plain.replace(/[\u0300-\u036f\p{P}\p{Z}\p{C}]/gu, "") || plain;
}

function draw() {
  const name = signedIn();
  nameButton.textContent = name || "Sign in";
  nameButton.ariaLabel = name ? `Signed in as ${name}. Change` : null;
  signOutButton.hidden = !name && !apiKey.value;
}

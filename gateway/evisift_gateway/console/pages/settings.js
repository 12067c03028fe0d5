// Changing a session's settings, and deleting it.

import { call, write } from "../client/api.js";
import { browserMemory, sessionStamp, tabMemory } from "../client/memory.js";
import { outbox } from "../client/outbox.js";
import { confirmed } from "../kit/dialog.js";
import { actionButton, fill, h } from "../kit/dom.js";
import { formDraft } from "../kit/form-draft.js";
import { actionForm, bullets, pageTitle, quiet, row, section } from "../kit/layout.js";
import { counted, sessionTitle } from "../kit/wording.js";
import { basicFields, elementsOf, furtherFields, valuesOf } from "../parts/session-fields.js";

export function settingsPage(session, { signal }) {
  const title = pageTitle(sessionTitle(session));
  const form = actionForm("stack", update);
  form.addEventListener("input", () => say("", ""));
  const outcome = h("div", { role: "status", tabindex: -1 });
  const save = h("button", { class: "primary" }, "Save");
  const discard = actionButton("Discard changes", () => startAgain(session, "Your changes were discarded."));
  const wordingOnly = h("input", { type: "checkbox" });
  const sameStudies = "My edit makes no other study eligible, so no exclusion needs to be read again";
  let fields, draft;

  function draw() {
    fields = { ...basicFields(session), ...furtherFields(session, signal) };
    draft = formDraft(`${sessionStamp(session)}settings`, fields, session);
    fill(title, sessionTitle(session));
    wordingOnly.checked = false;
    const reworded = Number(session.voteCount) > 0 && h("label", { class: "check" }, wordingOnly, h("span", {}, sameStudies));
    fill(form, elementsOf(fields), reworded, row(save, discard));
  }

  function say(kind, ...content) {
    fill(outcome, content).className = kind;
  }

  function startAgain(latest, message) {
    draft.discard();
    session = latest;
    draw();
    say("done", message);
    outcome.focus();
  }

  async function update() {
    const names = draft.edited().filter((name) => !fields[name].control.disabled);
    if (!names.length) return say("done", "Nothing was changed.");
    const changes = { name: session.name, ...valuesOf(fields, names) };
    const request = { session: changes, updateMask: names.join(), seenVersion: draft.basis().version };
    request.wordingOnly = wordingOnly.checked;
    await write("UpdateSession", request).then((updated) => startAgain(updated, "Saved."), showTheirs);
  }

  // The form then holds the colleague's settings, with this reviewer's edits on top.
  async function showTheirs(error) {
    if (error.reason !== "CHANGED_SINCE") throw error;
    session = await call("GetSession", { name: session.name }, { signal });
    const changed = Object.keys(fields).filter((name) => String(session[name]) !== String(draft.basis()[name]));
    const theirs = changed.map((name) => `${fields[name].label}: ${session[name]}`);
    draft.rebase(session);
    draw();
    const told =
      "Not saved: someone else changed the settings meanwhile. Your edits are still in the form, to save again.";
    say("notice bad", h("p", {}, told), theirs.length && bullets(theirs));
    outcome.focus();
  }

  async function remove() {
    const what = `Its ${counted(session.recordCount, "record")} and everyone's votes go for good.`;
    if (!(await confirmed(`Delete “${sessionTitle(session)}”?`, what, "Delete for good", signal))) return;
    await outbox.flushed();
    await write("DeleteSession", { name: session.name });
    for (const entry of outbox.entries()) if (entry.request.session === session.name) outbox.remove(entry);
    for (const memory of [tabMemory, browserMemory]) memory.forgetAll(sessionStamp(session));
    location.hash = "#/";
  }

  draw();
  if (draft.edited().length) say("notice", "The form has changes of yours that are not saved yet.");
  const lead = "Votes stay when you change these. The order and the stop are worked out again.";
  const warning = "This cannot be undone. To keep a copy, first save the session archive from the Progress page.";
  const deletion = section("Delete", quiet(warning), actionButton("Delete this session", remove, { class: "exclude" }));
  return h("div", { class: "page narrow" }, title, section("Settings", quiet(lead), form, outcome), deletion);
}

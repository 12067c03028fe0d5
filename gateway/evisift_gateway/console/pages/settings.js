// Changing a session's settings, and deleting it.

import { call, write } from "../client/api.js";
import { browserMemory, sessionStamp, tabMemory } from "../client/memory.js";
import { outbox } from "../client/outbox.js";
import { confirmed } from "../kit/dialog.js";
import { actionButton, fill, h, pageTitle, section, whileBusy } from "../kit/dom.js";
import { formDraft } from "../kit/form-draft.js";
import { counted, sessionTitle } from "../kit/wording.js";
import { basicFields, controlsOf, furtherFields, valuesOf } from "../parts/session-fields.js";

export function settingsPage(session, { signal }) {
  const title = pageTitle(sessionTitle(session));
  const form = h("form", { class: "stack", onsubmit, oninput: () => say("", "") });
  const outcome = h("div", { role: "status", tabindex: -1 });
  const save = h("button", { class: "primary" }, "Save");
  const discard = h(
    "button",
    { type: "button", onclick: () => startAgain(session, "Your changes were discarded.") },
    "Discard changes",
  );
  let fields, draft;

  function draw() {
    fields = { ...basicFields(session), ...furtherFields(session, signal) };
    draft = formDraft(`${sessionStamp(session)}settings`, controlsOf(fields), session);
    fill(title, sessionTitle(session));
    fill(
      form,
      Object.values(fields).map(({ element }) => element),
      h("div", { class: "row" }, save, discard),
    );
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
    await write("UpdateSession", request).then((updated) => startAgain(updated, "Saved."), showTheirs);
  }

  // The form then holds the colleague's settings, with this reviewer's edits on top.
  async function showTheirs(error) {
    if (error.reason !== "CHANGED_SINCE") throw error;
    session = await call("GetSession", { name: session.name }, { signal });
    const changed = Object.keys(fields).filter((name) => String(session[name]) !== String(draft.basis()[name]));
    const theirs = changed.map((name) => h("li", { dir: "auto" }, `${fields[name].label}: ${session[name]}`));
    draft.rebase(session);
    draw();
    const told =
      "Not saved: someone else changed the settings meanwhile. Your edits are still in the form, to save again.";
    say("notice bad", h("p", {}, told), theirs.length && h("ul", {}, theirs));
    outcome.focus();
  }

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(save, update);
  }

  draw();
  if (draft.edited().length) say("notice", "The form has changes of yours that are not saved yet.");
  const lead = "Votes stay when you change these. The order and the stop are worked out again.";
  return h(
    "div",
    { class: "page narrow" },
    title,
    section("Settings", h("p", { class: "quiet" }, lead), form, outcome),
    deletion(() => session, signal),
  );
}

function deletion(current, signal) {
  async function remove() {
    const session = current();
    const what = `Its ${counted(session.recordCount, "record")} and everyone's votes go for good.`;
    if (!(await confirmed(`Delete “${sessionTitle(session)}”?`, what, "Delete for good", signal))) return;
    await outbox.flushed();
    await write("DeleteSession", { name: session.name });
    for (const entry of outbox.entries()) if (entry.request.session === session.name) outbox.remove(entry);
    for (const memory of [tabMemory, browserMemory]) memory.forgetAll(sessionStamp(session));
    location.hash = "#/";
  }

  const lead = "This cannot be undone. To keep a copy, first save the session archive from the Progress page.";
  return section(
    "Delete",
    h("p", { class: "quiet" }, lead),
    actionButton("Delete this session", remove, { class: "exclude" }),
  );
}

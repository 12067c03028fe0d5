// The sessions, and a form for a new one.

import { write } from "../client/api.js";
import { apiKey } from "../client/key.js";
import { uploads } from "../client/uploads.js";
import { h, pageTitle, section, whileBusy } from "../kit/dom.js";
import { formDraft } from "../kit/form-draft.js";
import { listCall, pagedList } from "../kit/paged-list.js";
import { counted, day, sessionTitle } from "../kit/wording.js";
import { filePicker } from "../parts/file-picker.js";
import { basicFields, controlsOf, valuesOf } from "../parts/session-fields.js";

export async function startPage(signal) {
  const opened = ({ sessions }) => {
    apiKey.noteOpened(sessions);
    return sessions;
  };
  const list = await pagedList(listCall("ListSessions", {}, opened, signal), { row: sessionRow, empty: "None yet." });
  return h(
    "div",
    { class: "page" },
    pageTitle("Screen a systematic review"),
    h("div", { class: "columns uneven" }, section("Sessions", list), section("New session", newSessionForm())),
  );
}

function sessionRow(session) {
  const href = `#/${session.name}/${session.recordCount ? "screen" : "searches"}`;
  return h(
    "li",
    { class: "session" },
    h("a", { href, dir: "auto" }, sessionTitle(session)),
    h("small", {}, `${counted(session.recordCount, "record")} · changed ${day(session.updateTime)}`),
  );
}

function newSessionForm() {
  const fields = basicFields();
  const draft = formDraft("new-session", controlsOf(fields));
  const submit = h("button", { class: "primary" }, "Create session");
  const picker = filePicker();

  async function create() {
    const session = await write("CreateSession", { session: { ...valuesOf(fields), deduplicate: true } });
    draft.discard();
    uploads.add(session, picker.take());
    location.hash = `#/${session.name}/searches`;
  }

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(submit, create);
  }

  const elements = Object.values(fields).map(({ element }) => element);
  return h("form", { class: "stack", onsubmit }, elements, picker.element, submit);
}

// The sessions, and a form for a new one.

import { listCall, write } from "../client/api.js";
import { apiKey } from "../client/key.js";
import { uploads } from "../client/uploads.js";
import { h } from "../kit/dom.js";
import { formDraft } from "../kit/form-draft.js";
import { actionForm, page, section, sessionLink } from "../kit/layout.js";
import { pagedList } from "../kit/paged-list.js";
import { counted, day, sessionTitle } from "../kit/wording.js";
import { filePicker } from "../parts/file-picker.js";
import { basicFields, elementsOf, valuesOf } from "../parts/session-fields.js";

export async function startPage(signal) {
  const opened = ({ sessions }) => {
    apiKey.noteOpened(sessions);
    return sessions;
  };
  const list = await pagedList(listCall("ListSessions", {}, opened, signal), sessionRow, "None yet.");
  const sections = [section("Sessions", list), section("New session", newSessionForm())];
  return page("Screen a systematic review", h("div", { class: "columns uneven" }, sections));
}

function sessionRow(session) {
  const place = session.recordCount ? "screen" : "searches";
  const facts = h("small", {}, `${counted(session.recordCount, "record")} · changed ${day(session.updateTime)}`);
  return h("li", { class: "session" }, sessionLink(session, place, sessionTitle(session), { dir: "auto" }), facts);
}

function newSessionForm() {
  const fields = basicFields();
  const draft = formDraft("new-session", fields);
  const submit = h("button", { class: "primary" }, "Create session");
  const picker = filePicker();

  async function create() {
    const session = await write("CreateSession", { session: { ...valuesOf(fields), deduplicate: true } });
    draft.discard();
    uploads.add(session, picker.take());
    location.hash = `#/${session.name}/searches`;
  }

  return actionForm("stack", create, elementsOf(fields), picker.element, submit);
}

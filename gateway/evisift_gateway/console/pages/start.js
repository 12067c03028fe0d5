// The sessions, and a form for a new one.

import { call, newRequestId } from "../client/api.js";
import { imports } from "../client/imports.js";
import { field, fill, h, section, whileBusy } from "../parts/dom.js";
import { filePicker } from "../parts/file-picker.js";
import { pagedList } from "../parts/paged-list.js";
import { counted, sessionTitle } from "../parts/wording.js";

export async function startPage(signal) {
  const items = ({ sessions }) => sessions.map(sessionRow);
  const list = await pagedList("ListSessions", {}, { items, empty: "None yet.", signal });
  return h(
    "div",
    { class: "page" },
    h("h1", { tabindex: -1 }, "Screen a systematic review"),
    h("div", { class: "columns uneven" }, section("Sessions", list), section("New session", newSessionForm())),
  );
}

function sessionRow(session) {
  const href = `#/${session.name}/${session.recordCount ? "screen" : "records"}`;
  const changed = new Date(session.updateTime).toLocaleDateString("en-GB", { dateStyle: "medium" });
  return h(
    "li",
    { class: "session" },
    h("a", { href, dir: "auto" }, sessionTitle(session)),
    h("small", {}, `${counted(session.recordCount, "record")} · changed ${changed}`),
  );
}

function newSessionForm() {
  const displayName = h("input", { maxlength: 256, dir: "auto" });
  const question = h("textarea", { required: true, rows: 2, dir: "auto" });
  const criteria = h("textarea", { rows: 4, dir: "auto" });
  const dual = h("input", { type: "checkbox" });
  const chosen = h("ul", { class: "chosen", "aria-label": "Chosen files", "aria-live": "polite" });
  const submit = h("button", { class: "primary" }, "Create session");
  const files = new Set();
  const picker = filePicker((added) => added.forEach(choose));

  function choose(file) {
    const row = h("li", {});
    const remove = () => {
      files.delete(file);
      row.remove();
      submit.focus();
    };
    const button = { type: "button", class: "plain", "aria-label": `Remove ${file.name}`, onclick: remove };
    files.add(file);
    chosen.append(fill(row, file.name, h("button", button, "Remove")));
  }

  async function create() {
    const session = {
      displayName: displayName.value.trim(),
      question: question.value.trim(),
      criteria: criteria.value.trim(),
      votesPerRecord: dual.checked ? 2 : 1,
      deduplicate: true,
    };
    const { name } = await call("CreateSession", { session, requestId: newRequestId() });
    imports.add(name, files, picker.ignoresDecisions());
    location.hash = `#/${name}/records`;
  }

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(submit, create);
  }

  return h(
    "form",
    { class: "stack", onsubmit },
    field("Question", question),
    field("Criteria", criteria, "what to include and exclude"),
    field("Short name", displayName, "optional"),
    h("label", { class: "check" }, dual, "Two reviewers screen each record"),
    picker.element,
    chosen,
    submit,
  );
}

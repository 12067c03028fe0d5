// A session's searches, each with undo, and the files that this tab is adding.

import { write } from "../client/api.js";
import { outbox } from "../client/outbox.js";
import { uploads } from "../client/uploads.js";
import { confirmed } from "../kit/dialog.js";
import { actionButton, h, keyedRows } from "../kit/dom.js";
import { counted, number } from "../kit/wording.js";
import { importReport, importTitle } from "./import-report.js";

// Give `show` the session's imports.
export function importList(session, signal) {
  const list = h("ul", { class: "rows", "aria-live": "polite" });
  const outcome = h("p", { class: "done", role: "status", tabindex: -1 });
  const drawRows = keyedRows(list, (each) => (each.search ? searchRow(each) : uploadRow(each)));
  let searches = [];

  function draw() {
    const files = uploads.of(session);
    const sentAs = ({ name }) => files.filter(({ response }) => response?.importName === name);
    drawRows([
      ...searches.map((search) => ({ search, sent: sentAs(search) })),
      ...files.filter(({ response }) => !response),
    ]);
  }

  function searchRow({ search, sent }) {
    const button = actionButton("Undo", () => undo(search), { "aria-label": `Undo ${importTitle(search)}` });
    return h("li", { class: "stack tight" }, headed(importTitle(search), button), importReport(search, sent));
  }

  function uploadRow(upload) {
    const dismiss = () => {
      uploads.forget((each) => each === upload);
      outcome.focus();
    };
    const heading = headed(upload.fileName, upload.failure && h("button", { onclick: dismiss }, "Dismiss"));
    const status = h("p", { class: upload.failure ? "notice bad" : "quiet" }, upload.failure ?? "Adding…");
    return h("li", { class: "stack tight" }, heading, status);
  }

  async function undo(search) {
    const what = "This removes the records that only this search found, and any decisions that came in its file.";
    if (!(await confirmed(`Undo “${importTitle(search)}”?`, what, "Undo the search", signal))) return;
    await outbox.flushed();
    const undone = await write("DeleteImport", { name: search.name }).catch((error) => undoVotesToo(search, error));
    if (!undone) return;
    uploads.forget(({ response }) => response?.importName === search.name);
    const kept = undone.keptCount ? ` Another search also found ${number(undone.keptCount)}, which stay.` : "";
    outcome.textContent = `Undone: ${counted(undone.removedCount, "record")} removed.${kept}`;
    outcome.focus();
  }

  async function undoVotesToo({ name }, error) {
    if (error.reason !== "IMPORT_HAS_VOTES") throw error;
    const what = "People have voted on records that only this search found. Those votes would be lost.";
    const force = await confirmed("Remove their votes too?", what, "Remove records and votes", signal);
    return force && write("DeleteImport", { name, force });
  }

  function show(imports) {
    searches = imports;
    draw();
  }

  uploads.addEventListener("change", draw, { signal });
  // "Undone" must not stand under a search that was added since.
  uploads.addEventListener("change", () => uploads.busy && outcome.replaceChildren(), { signal });
  draw();
  return { element: [list, outcome], show };
}

function headed(title, button) {
  return h("div", { class: "row spread" }, h("h3", { dir: "auto" }, title), button);
}

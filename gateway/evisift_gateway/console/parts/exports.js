// The files that a session can be saved as.

import { fetchFile } from "../client/api.js";
import { outbox } from "../client/outbox.js";
import { actionButton, saveFile } from "../kit/dom.js";
import { row } from "../kit/layout.js";
import { fileName } from "../kit/wording.js";

const EXPORTS = [
  { label: "Records as CSV", method: "ExportRecords", format: "FILE_FORMAT_CSV", ending: "records.csv" },
  { label: "Records as RIS", method: "ExportRecords", format: "FILE_FORMAT_RIS", ending: "records.ris" },
  { label: "Records as Excel", method: "ExportRecords", format: "FILE_FORMAT_XLSX", ending: "records.xlsx" },
  { label: "Audit trail", method: "ExportVotes", ending: "votes.csv" },
  { label: "Session archive", method: "ExportSession", ending: "archive.jsonl.gz" },
];

export function exportButtons(session) {
  const buttons = EXPORTS.map(({ label, method, format, ending }) =>
    actionButton(label, async () => {
      await outbox.flushed();
      saveFile(fileName(session, ending), await fetchFile(method, { session: session.name, format }));
    }),
  );
  return row(buttons);
}

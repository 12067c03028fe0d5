// Why a call failed, in words for a reviewer. The API's own message is for developers, and goes to the browser's log.

const FIELDS = {
  "session.question": "The question",
  "session.criteria": "The text of the criteria",
  "session.display_name": "The short name",
  "session.exclusion_reasons": "The list of reasons, or one of them,",
  "session.recall_target": "The share to find",
  "session.confidence": "The confidence",
  "votes.note": "The note",
  reviewer: "Your name",
  query: "The search",
  source: "The source",
  search_date: "The date of the search",
  file_name: "The file's name",
  size: "The number of records",
};
// These fields have one message, whatever the reason.
const FIELD_MESSAGES = {
  "session.preset": "This server cannot run that model. Choose another, or ask its operator.",
  "session.eligible_languages": "One of the languages is not known. Give two-letter codes, such as en, de.",
};
const REASONS = {
  SESSION_NOT_FOUND: "This session was deleted, or your key does not open it.",
  RECORD_NOT_FOUND: "That record is no longer in the session. Its search may have been undone.",
  IMPORT_NOT_FOUND: "That search has been undone already.",
  IMPORT_UNDONE: "Someone undid this search while its file was being read.",
  CHANGED_SINCE: "Someone else changed this after you opened it, so yours was not saved.",
  LIST_CHANGED: "The list has changed. Reload the page to see it as it is now.",
  NOT_SAFE_TO_STOP: "It is no longer safe to stop, because the session has just changed.",
  VECTORS_COMING: "The model is still reading the records. Try again when it has finished.",
  NOTHING_UNREAD: "Every record has been read, so there is nothing to check.",
  NOT_KEPT_APART: "That choice has been undone already.",
  SETTING_FIXED: "The number of reviewers cannot change once someone has voted.",
  LIMIT_EXCEEDED: "That is more than a session can hold.",
  STORAGE_FULL: "The server's disk is full. Tell its operator.",
};
const CODES = {
  invalid_argument: "The server cannot take what was entered. Check it and try again.",
  not_found: "That is no longer there. Reload the page.",
  already_exists: "That is there already.",
  failed_precondition: "That cannot be done as the session now stands. Reload the page.",
  aborted: "The session changed meanwhile. Reload the page and try again.",
  permission_denied: "The server does not allow that from here. Ask its operator.",
  unimplemented: "The server does not offer that. Reload the page.",
  resource_exhausted: "The server is busy.",
  deadline_exceeded: "The server is slow to answer.",
  unavailable: "The server does not answer.",
};
const FAULT = "Something went wrong on the server.";

export class ApiError extends Error {
  // From a Connect error: https://connectrpc.com/docs/protocol#error-end-stream
  constructor({ code, message, details = [] }) {
    const { reason, field } = errorInfo(details);
    // The server's messages about a file's content are already written for whoever sent it.
    super(field === "content" ? message.replace(/^content:? /, "") : inWords(code, reason, field));
    Object.assign(this, { code, reason });
    if (message) console.warn(`evisift: ${code}: ${message}`);
  }
}

function inWords(code, reason, field) {
  if (code === "invalid_argument" && FIELD_MESSAGES[field]) return FIELD_MESSAGES[field];
  if (code === "invalid_argument" && FIELDS[field]) {
    const fault = { MISSING_FIELD: "is empty. Fill it in.", LIMIT_EXCEEDED: "is too long. Shorten it." }[reason];
    return `${FIELDS[field]} ${fault ?? "cannot be used as it is. Check it."}`;
  }
  return REASONS[reason] ?? CODES[code] ?? FAULT;
}

// Connect sends error details as base64 protobuf, even in JSON.
// In an ErrorInfo, field 1 is the reason and field 3 an entry of the metadata.
function errorInfo(details) {
  const info = details.find(({ type }) => type === "google.rpc.ErrorInfo");
  const parts = textFields(atob(info?.value ?? ""));
  const metadata = parts.filter(([number]) => number === 3).map(([, entry]) => Object.fromEntries(textFields(entry)));
  const field = metadata.find((entry) => entry[1] === "field")?.[2] ?? "";
  return { reason: Object.fromEntries(parts)[1], field: field.replace(/\[\d+\]/g, "") };
}

// The `[number, bytes]` of a protobuf message whose fields all have a length.
function textFields(bytes) {
  const found = [];
  for (let at = 0; at < bytes.length;) {
    const number = bytes.charCodeAt(at++) >> 3;
    let length = 0;
    for (let shift = 0, byte = 128; byte & 128; shift += 7)
      length += ((byte = bytes.charCodeAt(at++)) & 127) * 2 ** shift;
    found.push([number, bytes.slice(at, (at += length))]);
  }
  return found;
}

// Numbers and the API's names, in words.

export const DECISION_WORDS = {
  DECISION_INCLUDE: "Include",
  DECISION_EXCLUDE: "Exclude",
  DECISION_MAYBE: "Maybe",
  DECISION_SKIP: "Skip",
  DECISION_RETRACT: "Undo",
};

export const STATE_WORDS = {
  RECORD_STATE_UNSEEN: "Not read",
  RECORD_STATE_PENDING: "Needs another vote",
  RECORD_STATE_CONFLICT: "In conflict",
  RECORD_STATE_INCLUDED: "Included",
  RECORD_STATE_EXCLUDED: "Excluded",
  RECORD_STATE_DUPLICATE: "A duplicate",
  RECORD_STATE_WITHDRAWN: "Withdrawn",
};

export function number(value) {
  return value.toLocaleString("en");
}

export function counted(count, one, many = `${one}s`) {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function percent(share) {
  return share.toLocaleString("en", { style: "percent", maximumFractionDigits: 2 });
}

// Of a time, or of a YYYY-MM-DD, which is the same day in every zone.
export function day(time) {
  return new Date(time.includes("T") ? time : `${time}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });
}

export function sessionTitle(session) {
  return session.displayName || session.question;
}

export function recordTitle(record) {
  return record.title.trim() || "No title";
}

export function citation({ authors, year, journal, volume, pages, doi }) {
  const names = authors.slice(0, 3).join("; ") + (authors.length > 3 ? " et al." : "");
  const source = [journal, volume, pages].filter(Boolean).join(", ");
  return [names, year, source, doi && `doi:${doi}`].filter(Boolean).join(" · ");
}

export function fileName(session, ending) {
  const words = sessionTitle(session)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["session"];
  return `${words.join("-").slice(0, 50)}-${ending}`;
}

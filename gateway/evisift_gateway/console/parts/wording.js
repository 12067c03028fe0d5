// Numbers and the API's names, in words.

export const DECISION_WORDS = {
  DECISION_INCLUDE: "Include",
  DECISION_EXCLUDE: "Exclude",
  DECISION_MAYBE: "Maybe",
  DECISION_SKIP: "Skip",
  DECISION_RETRACT: "Undo",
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

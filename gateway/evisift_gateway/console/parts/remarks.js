// The note and the reasons for exclusion that go with a vote. Until it is cast they are kept as a draft.

import { browserMemory, sessionStamp } from "../client/memory.js";
import { h } from "../kit/dom.js";
import { field, keyHint } from "../kit/layout.js";

export const REASON_KEYS = [..."123456789"];

// With `keys`, it shows the shortcuts that the caller has bound.
export function remarksEditor(session, reviewer, { keys = false } = {}) {
  const note = h("textarea", { rows: 1, maxlength: 20_000, dir: "auto", "aria-keyshortcuts": keys && "n" });
  const reasons = h("div", { class: "reasons" });
  const reasonGroup = h("fieldset", {}, h("legend", {}, "Reasons ", h("small", {}, "saved if you exclude")), reasons);
  const noteField = field("Note", note, ["saved with your vote", keys && keyHint("n")]);
  const element = h("div", { class: "remarks stack", oninput: keep }, reasonGroup, noteField);
  const draftName = (recordId) => `${sessionStamp(session)}draft.${JSON.stringify([reviewer, recordId])}`;
  const ticked = () => [...reasons.querySelectorAll(":checked")].map(({ value }) => value);
  let shown;

  function keep() {
    browserMemory.remember(draftName(shown), { note: note.value, reasons: ticked() });
  }

  function reasonBox(reason, place, checked) {
    const key = keys && REASON_KEYS[place];
    const box = h("input", { type: "checkbox", value: reason, checked, "aria-keyshortcuts": key });
    return h("label", { class: "check" }, box, h("span", { dir: "auto" }, reason, key && keyHint(key)));
  }

  return {
    element,
    note,
    // `earlier` is a vote to start from, if there is no draft.
    show(recordId, earlier) {
      shown = recordId;
      const { note: text = "", reasons: given = [] } = browserMemory.recall(draftName(recordId)) ?? earlier ?? {};
      const offered = [...new Set([...session.exclusionReasons, ...given])];
      note.value = text;
      reasons.replaceChildren(...offered.map((reason, place) => reasonBox(reason, place, given.includes(reason))));
      reasonGroup.hidden = !offered.length;
    },
    ticked,
    toggleReason: (place) => reasons.querySelectorAll("input")[place]?.click(),
    voteOf: (decision) => ({
      decision,
      note: note.value.trim(),
      reasons: decision === "DECISION_EXCLUDE" ? ticked() : [],
    }),
    discardDraft: (recordId) => browserMemory.forget(draftName(recordId)),
  };
}

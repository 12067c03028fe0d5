// One record at a time, and the votes on it.

import { ReviewerQueue } from "../client/queue.js";
import { outbox } from "../client/outbox.js";
import { followProgress, poolSize } from "../client/progress.js";
import { candidateTerms, candidateText } from "../parts/candidate.js";
import { field, fill, h, setText } from "../parts/dom.js";
import { reviewerName } from "../parts/identity.js";
import { shortcuts } from "../parts/shortcuts.js";
import { stopAdvice } from "../parts/stopping.js";
import { DECISION_WORDS, counted, number, sessionTitle } from "../parts/wording.js";

const VOTE_KEYS = { i: "DECISION_INCLUDE", m: "DECISION_MAYBE", e: "DECISION_EXCLUDE" };

export async function screenPage(session, signal) {
  const reviewer = await reviewerName();
  signal.throwIfAborted();
  if (!reviewer) return h("h1", { tabindex: -1 }, "Screening needs your name. ", h("a", { href: "#/" }, "Go back"));

  const queue = new ReviewerQueue(session.name, reviewer, signal);
  const text = h("article", { class: "record stack" });
  const terms = h("div", { class: "terms stack tight" });
  const lastAction = h("p", { class: "last-action", role: "status" });
  const note = h("textarea", { rows: 1, maxlength: 20_000, dir: "auto", "aria-keyshortcuts": "n" });
  const noteField = field("Note", note, ["saved with your vote", keyHint("n")]);
  const actions = { u: undo, n: () => note.focus() };
  const voteButtons = Object.entries(VOTE_KEYS).map(([key, decision]) => {
    actions[key] = () => vote(decision);
    return keyButton(DECISION_WORDS[decision], key, actions[key]);
  });
  const undoButton = keyButton("Undo", "u", undo);
  // A note that was begun on a record is still there when an undo has come in between.
  const drafts = new Map();
  let shown = null;

  function vote(decision) {
    if (!queue.current) return;
    queue.vote({ decision, note: note.value.trim() });
    lastAction.textContent = `Last vote: ${DECISION_WORDS[decision]}`;
  }

  function undo() {
    if (!queue.lastVote) return;
    queue.undo();
    lastAction.textContent = `Took back: ${DECISION_WORDS[queue.current.undone.decision]}`;
  }

  function draw() {
    const { current, exhausted } = queue;
    for (const button of voteButtons) button.disabled = !current;
    undoButton.disabled = !queue.lastVote;
    noteField.hidden = !current;
    const subject = current ?? exhausted?.heldByOthersCount;
    if (subject === shown) return;
    shown = subject;
    fill(text, current ? candidateText(current) : noRecord(session, exhausted));
    fill(terms, current && candidateTerms(current));
    note.value = drafts.get(current?.record.recordId) ?? current?.undone?.note ?? "";
    // So that a screen reader reads the new title, and a held Enter does not press a button again.
    focusTitle();
    scrollTo(0, 0);
  }

  function focusTitle() {
    text.querySelector("h2").focus({ preventScroll: true });
  }

  note.addEventListener("input", () => drafts.set(queue.current.record.recordId, note.value));
  note.addEventListener("keydown", (event) => event.key === "Escape" && focusTitle());
  queue.addEventListener("change", draw);
  // A refused vote that is discarded brings its record back.
  outbox.addEventListener("change", () => queue.exhausted && queue.refill(), { signal });
  queue.refill();
  draw();
  return h(
    "div",
    { class: "screen" },
    heading(session, signal),
    criteria(session),
    h("div", { class: "sheet card" }, text, noteField),
    h(
      "div",
      { class: "votes" },
      h("div", { role: "group", "aria-label": "Vote" }, voteButtons, undoButton),
      lastAction,
    ),
    h("div", { class: "aids stack" }, terms, shortcuts(actions, signal)),
  );
}

function keyButton(label, key, action) {
  // The second click of a double click would land on the next record.
  const onclick = (event) => event.detail < 2 && action();
  // A click leaves no focus on the button, where the space bar would press it again.
  const onmousedown = (event) => event.preventDefault();
  return h(
    "button",
    { class: label.toLowerCase(), "aria-keyshortcuts": key, onclick, onmousedown },
    label,
    keyHint(key),
  );
}

function keyHint(key) {
  return h("kbd", { "aria-hidden": "true" }, key.toUpperCase());
}

// It does not count includes, since in dual screening their number would give away a colleague's votes.
function heading(session, signal) {
  const count = h("small", {});
  const bar = h("progress", { value: 0, "aria-label": "Records screened" });
  const advice = h("p", { class: "advice", role: "status" });
  followProgress(session.name, signal, (progress) => {
    const { included, excluded, conflicts, pending } = progress.counts;
    const [screened, pool] = [included + excluded + conflicts, poolSize(progress.counts)];
    Object.assign(bar, { max: pool || 1, value: screened });
    setText(count, `${number(screened)} of ${number(pool)} screened${pending ? `, ${number(pending)} begun` : ""}`);
    setText(advice, progress.counts.unseen ? stopAdvice(progress) : "");
  });
  const title = h("h1", { tabindex: -1, dir: "auto" }, sessionTitle(session));
  return h("div", { class: "heading" }, h("div", { class: "row spread" }, title, count), bar, advice);
}

function criteria(session) {
  const paragraphs = [session.question, session.criteria].filter(Boolean).map((each) => h("p", { dir: "auto" }, each));
  const body = { class: "stack tight", tabindex: 0, role: "region", "aria-label": "Question and criteria" };
  return h(
    "details",
    { class: "criteria", open: true },
    h("summary", {}, body["aria-label"]),
    h("div", body, paragraphs),
  );
}

function noRecord(session, exhausted) {
  if (!exhausted) return h("h2", { tabindex: -1, class: "quiet" }, "Waiting for the next record…");
  const held = exhausted.heldByOthersCount;
  return [
    h("h2", { tabindex: -1 }, "Nothing is left for you to screen"),
    held && h("p", {}, `Colleagues hold ${counted(held, "record")}. Any that they leave will come to you.`),
    h("p", {}, h("a", { href: `#/${session.name}/progress` }, "See the progress, resolve conflicts and export")),
  ];
}

// One record at a time, and the votes on it.

import { outbox } from "../client/outbox.js";
import { followProgress, screeningCounts } from "../client/progress.js";
import { ReviewerQueue } from "../client/queue.js";
import { chosenRule } from "../client/stop.js";
import { fill, h, redrawn, setText } from "../kit/dom.js";
import { keyHint, notice, pageTitle, sessionLink } from "../kit/layout.js";
import { shortcuts } from "../kit/shortcuts.js";
import { DECISION_WORDS, counted, sessionTitle } from "../kit/wording.js";
import { candidateTerms, candidateText } from "../parts/candidate.js";
import { judgesReasons } from "../parts/outside-scores.js";
import { screeningLine, stopLine } from "../parts/overview.js";
import { REASON_KEYS, remarksEditor } from "../parts/remarks.js";

const VOTE_KEYS = { i: "DECISION_INCLUDE", m: "DECISION_MAYBE", e: "DECISION_EXCLUDE" };
const EDITS = {
  question: "The question was changed while you screened.",
  criteria: "The criteria were changed while you screened.",
  exclusionReasons: "The reasons were changed while you screened. Check their keys.",
};

export function screenPage(session, { reviewer, signal }) {
  const queue = new ReviewerQueue(session, reviewer, signal);
  const text = h("article", { class: "record stack" });
  const terms = h("div", { class: "terms stack tight" });
  const lastAction = h("p", { class: "last-action", role: "status" });
  const remarks = remarksEditor(session, reviewer, { keys: true });
  const criteria = criteriaPanel(session);
  const actions = { u: undo, n: () => remarks.note.focus() };
  REASON_KEYS.forEach((key, place) => (actions[key] = () => queue.current && remarks.toggleReason(place)));
  const voteButtons = Object.entries(VOTE_KEYS).map(([key, decision]) => {
    actions[key] = () => vote(decision);
    return keyButton(DECISION_WORDS[decision], key, actions[key]);
  });
  const undoButton = keyButton("Undo", "u", undo);
  const buttons = h("div", { role: "group", "aria-label": "Vote" }, voteButtons, undoButton);
  let shown = null;

  function vote(decision) {
    if (!queue.current) return;
    const { recordId } = queue.current.record;
    queue.vote(remarks.voteOf(decision));
    remarks.discardDraft(recordId);
    lastAction.textContent = `Last vote: ${DECISION_WORDS[decision]}`;
  }

  // The checkboxes are under the abstract and often out of sight, so the ticked reasons are named by the buttons.
  function nameReasons() {
    lastAction.textContent = `Reasons ticked: ${remarks.ticked().join("; ") || "none"}`;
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
    remarks.element.hidden = !current;
    const subject = current ?? exhausted?.heldByOthersCount;
    if (subject === shown) return;
    shown = subject;
    fill(text, current ? candidateText(current) : noRecord(session, exhausted));
    fill(terms, current && [judgesReasons(current.explanation?.outsideScores ?? []), candidateTerms(current)]);
    if (current) remarks.show(current.record.recordId, current.undone);
    // So that a screen reader reads the new title, and a held Enter does not press a button again.
    focusTitle();
    scrollTo(0, 0);
  }

  function focusTitle() {
    text.querySelector("h2").focus({ preventScroll: true });
  }

  remarks.note.addEventListener("keydown", (event) => event.key === "Escape" && focusTitle());
  remarks.element.addEventListener("change", ({ target }) => target !== remarks.note && nameReasons());
  queue.addEventListener("change", draw);
  // A refused vote that is discarded brings its record back.
  outbox.addEventListener("change", () => queue.exhausted && queue.refill(), { signal });
  queue.refill();
  draw();
  return h(
    "div",
    { class: "screen" },
    heading(session, signal, criteria.update),
    criteria.element,
    h("div", { class: "sheet card" }, text, remarks.element),
    h("div", { class: "votes" }, buttons, lastAction),
    h("div", { class: "aids stack" }, terms, shortcuts(actions, signal)),
  );
}

function keyButton(label, key, action) {
  // A click leaves no focus on the button, where the space bar would press it again.
  const onmousedown = (event) => event.preventDefault();
  const attributes = { class: label.toLowerCase(), "aria-keyshortcuts": key, onclick: action, onmousedown };
  return h("button", attributes, label, keyHint(key));
}

function heading(session, signal, onProgress) {
  const count = h("span", {});
  const bar = h("progress", { value: 0, "aria-label": "Records screened" });
  const countdown = sessionLink(session, "progress");
  // A screen reader is told of the stop, and not of each step towards it.
  const announced = h("span", { class: "unseen", role: "status" });
  followProgress(session, signal, (progress) => {
    const [{ screened, pool }, rule] = [screeningCounts(progress.counts), chosenRule(session)];
    Object.assign(bar, { max: pool || 1, value: screened });
    setText(count, screeningLine(progress.counts));
    setText(countdown, stopLine(progress, rule));
    setText(announced, countdown.classList.toggle("safe", progress[rule].safeToStop) ? "It is safe to stop." : "");
    onProgress();
  });
  const figures = h("p", { class: "figures" }, count, countdown, announced);
  return h("div", { class: "heading" }, pageTitle(sessionTitle(session)), bar, figures);
}

// Call `update` when the session may have been edited.
function criteriaPanel(session) {
  const label = "Question and criteria";
  const body = h("div", { class: "stack tight", tabindex: 0, role: "region", "aria-label": label });
  const drawBody = redrawn(body, (texts) => texts.map((each) => h("p", { dir: "auto" }, each)));
  const news = h("div", { role: "status" });
  const drawNews = redrawn(news, (edited) => edited.map((text) => notice(text)));
  const opened = { ...session };

  function update() {
    const edited = Object.keys(EDITS).filter((name) => String(session[name]) !== String(opened[name]));
    drawNews(edited.map((name) => EDITS[name]));
    drawBody([session.question, session.criteria].filter(Boolean));
  }

  update();
  const fold = h("details", { open: true }, h("summary", {}, label), body);
  return { element: h("div", { class: "criteria" }, news, fold), update };
}

function noRecord(session, exhausted) {
  if (!exhausted) return h("h2", { tabindex: -1, class: "quiet" }, "Waiting for the next record…");
  const held = exhausted.heldByOthersCount;
  return [
    h("h2", { tabindex: -1 }, "Nothing is left for you to screen"),
    held && h("p", {}, `Colleagues hold ${counted(held, "record")}. Any that they leave will come to you.`),
    h("p", {}, sessionLink(session, "progress", "See the progress, resolve conflicts and export")),
  ];
}

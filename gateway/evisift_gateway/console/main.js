// Shows the page that the address names: `#/`, or `#/sessions/ID/PAGE`, which may end in `?PARAMETERS`.

import { call } from "./client/api.js";
import { ApiError } from "./client/errors.js";
import { apiKey } from "./client/key.js";
import { outbox } from "./client/outbox.js";
import { h, ignoreSecondClicks } from "./kit/dom.js";
import { page, row } from "./kit/layout.js";
import { sessionTitle } from "./kit/wording.js";
import { historyPage } from "./pages/history.js";
import { progressPage } from "./pages/progress.js";
import { screenPage } from "./pages/screen.js";
import { searchesPage } from "./pages/searches.js";
import { settingsPage } from "./pages/settings.js";
import { startPage } from "./pages/start.js";
import { reviewerIn, showIdentity } from "./parts/identity.js";
import { clearFailure, showNotices } from "./parts/notices.js";

const PAGES = {
  searches: { title: "Searches", build: searchesPage },
  screen: { title: "Screen", build: screenPage, needsName: true },
  history: { title: "History", build: historyPage, needsName: true },
  progress: { title: "Progress", build: progressPage },
  settings: { title: "Settings", build: settingsPage },
};
const main = document.querySelector("main");
let visit = new AbortController();

async function showPage() {
  // Ends the calls and listeners of the page before.
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, name, wanted, query] = location.hash.match(/^#\/(sessions\/[^/]+)\/(\w+)(?:\?(.*))?$/) ?? [];
  const current = Object.hasOwn(PAGES, wanted) ? wanted : "searches";
  clearFailure();
  main.replaceChildren();
  document.querySelector("#tabs").replaceChildren(...(name ? tabs(name, current) : []));
  document.title = "evisift";

  const building = name ? sessionPage(name, PAGES[current], new URLSearchParams(query), signal) : startPage(signal);
  const content = await building.catch((error) =>
    error instanceof ApiError ? errorPage(error.message) : Promise.reject(error),
  );
  signal.throwIfAborted();
  main.replaceChildren(content);
  main.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function sessionPage(name, { title, build, needsName }, parameters, signal) {
  const session = await call("GetSession", { name }, { signal });
  apiKey.noteOpened([session]);
  const reviewer = needsName && (await reviewerIn(session, signal));
  signal.throwIfAborted();
  document.title = `${title} · ${sessionTitle(session)} · evisift`;
  return needsName && !reviewer
    ? errorPage("This page needs your name.")
    : build(session, { reviewer, parameters, signal });
}

function errorPage(message) {
  const allSessions = h("a", { class: "button", href: "#/" }, "All sessions");
  return page(message, row(h("button", { onclick: showPage }, "Try again"), allSessions));
}

function tabs(name, current) {
  return Object.entries(PAGES).map(([place, { title }]) =>
    h("a", { href: `#/${name}/${place}`, "aria-current": place === current && "page" }, title),
  );
}

ignoreSecondClicks();
showNotices();
showIdentity({ onChange: showPage });
addEventListener("hashchange", showPage);
outbox.send();
showPage();

// Shows the page that the address names: `#/`, or `#/sessions/ID/` and then `records`, `screen` or `progress`.

import { call, credentials } from "./client/api.js";
import { outbox } from "./client/outbox.js";
import { progressPage } from "./pages/progress.js";
import { recordsPage } from "./pages/records.js";
import { screenPage } from "./pages/screen.js";
import { startPage } from "./pages/start.js";
import { h } from "./parts/dom.js";
import { askForKey, showReviewer } from "./parts/identity.js";
import { clearFailure, showNotices } from "./parts/notices.js";
import { sessionTitle } from "./parts/wording.js";

const PAGES = {
  records: { title: "Records", build: recordsPage },
  screen: { title: "Screen", build: screenPage },
  progress: { title: "Progress", build: progressPage },
};
const main = document.querySelector("main");
let visit = new AbortController();

async function showPage() {
  // Ends the calls and listeners of the page before.
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, name, page] = location.hash.match(/^#\/(sessions\/[^/]+)\/(records|screen|progress)$/) ?? [];
  clearFailure();
  main.replaceChildren();
  document.querySelector("#tabs").replaceChildren(...(name ? tabs(name, page) : []));

  const session = name && (await call("GetSession", { name }, { signal }));
  const content = await (session ? PAGES[page].build(session, signal) : startPage(signal));
  signal.throwIfAborted();
  document.title = session ? `${PAGES[page].title} · ${sessionTitle(session)} · evisift` : "evisift";
  main.replaceChildren(content);
  main.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function tabs(name, current) {
  return Object.entries(PAGES).map(([page, { title }]) =>
    h("a", { href: `#/${name}/${page}`, "aria-current": page === current && "page" }, title),
  );
}

credentials.ask = askForKey;
showNotices();
showReviewer({ onChange: showPage });
addEventListener("hashchange", showPage);
outbox.send();
showPage();

// Following a session's progress.

import { call, connection, pause } from "./api.js";
import { ApiError } from "./errors.js";
import { outbox } from "./outbox.js";

const POLL_MS = 3000;

// It polls, where a server would use WatchProgress: a browser opens only six HTTP/1.1 connections to a host,
// and with a stream in each of six tabs no vote could be sent.
// It also brings `session` up to date, since a colleague may edit the settings while a page is open.
export async function followProgress(session, signal, onChange) {
  let shown, wake;
  outbox.addEventListener("change", () => wake(), { signal });
  connection.addEventListener("written", () => wake(), { signal });
  document.addEventListener("visibilitychange", () => wake(), { signal });
  signal.addEventListener("abort", () => connection.report(poll, undefined));

  async function poll() {
    await outbox.flushed();
    const progress = await call("GetProgress", { session: session.name }, { signal });
    if (progress.version !== session.version) {
      const latest = await call("GetSession", { name: session.name }, { signal });
      // A deleted session's name may come back as another's.
      if (latest.createTime === session.createTime) Object.assign(session, latest);
    }
    if (JSON.stringify(progress) !== shown) await onChange(progress);
    shown = JSON.stringify(progress);
  }

  while (!signal.aborted) {
    const woken = new Promise((resolve) => (wake = resolve));
    try {
      await poll();
      connection.report(poll, undefined);
    } catch (error) {
      if (!(error instanceof ApiError) || error.reason === "SESSION_NOT_FOUND") throw error;
      connection.report(poll, error);
    }
    await (document.hidden ? woken : Promise.race([woken, pause(POLL_MS)]));
  }
}

// The one way that every page counts, which is also PRISMA's: a record is screened once it has a label.
export function screeningCounts({ included, excluded, pending, conflicts, unseen }) {
  const [screened, awaiting] = [included + excluded, pending + conflicts];
  return { screened, awaiting, unread: unseen, pool: screened + awaiting + unseen };
}

// Following a session's progress.

import { call, pause } from "./api.js";
import { imports } from "./imports.js";
import { outbox } from "./outbox.js";

const POLL_MS = 3000;

// It polls, where a server would use WatchProgress: a browser opens only six HTTP/1.1 connections to a host,
// and with a stream in each of six tabs no vote could be sent.
export async function followProgress(session, signal, onChange) {
  let shown, wake;
  for (const writer of [outbox, imports]) writer.addEventListener("change", () => wake?.(), { signal });
  document.addEventListener("visibilitychange", () => wake?.(), { signal });
  while (!signal.aborted) {
    const woken = new Promise((resolve) => (wake = resolve));
    await outbox.flushed();
    const progress = await call("GetProgress", { session }, { signal });
    if (JSON.stringify(progress) !== shown) await onChange(progress);
    shown = JSON.stringify(progress);
    await (document.hidden ? woken : Promise.race([woken, pause(POLL_MS)]));
  }
}

// The records that are to be screened.
export function poolSize({ total, duplicates, withdrawn }) {
  return total - duplicates - withdrawn;
}

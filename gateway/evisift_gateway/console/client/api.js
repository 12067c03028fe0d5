// Calls that ride out a restart: the same request is sent again until the server answers or refuses it.

import { serverStream, unary } from "./connect.js";

const WORTH_RETRYING = new Set(["unavailable", "deadline_exceeded", "resource_exhausted", "aborted"]);
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
// A session's first ranking may take two minutes.
const DEFAULT_SECONDS = 150;
const KEY = "evisift.key";

// `ask(wasRefused)` is the application's way to get an API key.
export const credentials = { ask: undefined };

// `failing` has the latest error of each call that is being retried.
export const connection = Object.assign(new EventTarget(), { failing: new Map() });

// Make one for each write, before its first attempt. The server applies a repeated id only once.
export function newRequestId() {
  // crypto.randomUUID is missing on plain HTTP.
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function call(method, request, options) {
  return retrying((attempt) => unary(method, request, attempt), options);
}

// The file that an export streams.
export async function fetchFile(method, request, options) {
  const chunks = await retrying((attempt) => serverStream(method, request, attempt), { seconds: 1800, ...options });
  return new Blob(chunks.map(({ data }) => Uint8Array.from(atob(data), (character) => character.charCodeAt(0))));
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

async function retrying(attempt, { seconds = DEFAULT_SECONDS, signal } = {}) {
  try {
    for (let longest = FIRST_PAUSE_MS; ; longest = Math.min(2 * longest, LONGEST_PAUSE_MS)) {
      const key = sessionStorage.getItem(KEY);
      try {
        return await attempt({ key, seconds, signal });
      } catch (error) {
        if (error.code === "unauthenticated") {
          await replaceKey(key);
        } else if (WORTH_RETRYING.has(error.code)) {
          connection.failing.set(attempt, error);
          connection.dispatchEvent(new Event("change"));
          // At random, so that a server that comes back is not met by every client at once.
          await pause(longest * (0.5 + Math.random() / 2));
        } else {
          throw error;
        }
      }
    }
  } finally {
    if (connection.failing.delete(attempt)) connection.dispatchEvent(new Event("change"));
  }
}

let asking;

// However many calls were refused, the reviewer is asked once.
async function replaceKey(refused) {
  if (sessionStorage.getItem(KEY) !== refused) return;
  asking ??= credentials
    .ask(Boolean(refused))
    .then((key) => sessionStorage.setItem(KEY, key))
    .finally(() => (asking = undefined));
  await asking;
}

// Calls that ride out a restart: the same request is sent again until the server answers or refuses it.

import { serverStream, unary } from "./connect.js";
import { apiKey } from "./key.js";

const TRANSIENT = new Set(["unavailable", "deadline_exceeded", "resource_exhausted"]);
// A read is repeated after these too. A write that broke the server is reported instead, so that it blocks no other.
const SERVER_FAULTS = new Set(["internal", "unknown"]);
const READS = /^(Get|List|Next)/;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
// A session's first ranking may take two minutes.
const DEFAULT_SECONDS = 150;

// It sends "change" when `failing` changes, and "written" after each `write`.
class Connection extends EventTarget {
  // The latest error of each piece of work that is being tried again.
  failing = new Map();

  report(work, error) {
    if (error) this.failing.set(work, error);
    else if (!this.failing.delete(work)) return;
    this.dispatchEvent(new Event("change"));
  }
}

export const connection = new Connection();

// Make one for each write, before its first attempt. The server applies a repeated id only once.
export function newRequestId() {
  // crypto.randomUUID is missing on plain HTTP.
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function call(method, request, options) {
  return retrying(method, (attempt) => unary(method, request, attempt), options);
}

export async function write(method, request, options) {
  const response = await call(method, { ...request, requestId: newRequestId() }, options);
  connection.dispatchEvent(new Event("written"));
  return response;
}

// The responses of a List call.
export async function* pages(method, request, options) {
  let pageToken = "";
  do {
    const response = await call(method, { ...request, pageToken }, options);
    yield response;
    pageToken = response.nextPageToken;
  } while (pageToken);
}

// A List call as pages of `{ entries, more }`. `entriesOf` takes a response.
export async function* listCall(method, request, entriesOf, signal) {
  for await (const response of pages(method, request, { signal })) {
    yield { entries: await entriesOf(response), more: Boolean(response.nextPageToken) };
  }
}

// The entries in `field` of every page, for a list that is known to be short.
export async function listAll(method, request, field, options) {
  const entries = [];
  for await (const page of pages(method, request, options)) entries.push(...page[field]);
  return entries;
}

// The file that an export streams.
export async function fetchFile(method, request, options) {
  const attempt = (settings) => serverStream(method, request, settings);
  const chunks = await retrying(method, attempt, { seconds: 1800, ...options });
  return new Blob(chunks.map(({ data }) => Uint8Array.from(atob(data), (character) => character.charCodeAt(0))));
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

async function retrying(method, attempt, { seconds = DEFAULT_SECONDS, signal: callers } = {}) {
  const signal = AbortSignal.any([apiKey.signal, callers].filter(Boolean));
  try {
    for (let longest = FIRST_PAUSE_MS; ; longest = Math.min(2 * longest, LONGEST_PAUSE_MS)) {
      try {
        return await attempt({ key: apiKey.value, seconds, signal });
      } catch (error) {
        signal.throwIfAborted();
        if (error.code === "unauthenticated") {
          await apiKey.replace();
        } else if (TRANSIENT.has(error.code) || (SERVER_FAULTS.has(error.code) && READS.test(method))) {
          connection.report(attempt, error);
          // At random, so that a server that comes back is not met by every client at once.
          await pause(longest * (0.5 + Math.random() / 2));
        } else {
          throw error;
        }
      }
    }
  } finally {
    connection.report(attempt, undefined);
  }
}

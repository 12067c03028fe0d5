// Files on their way into sessions, one at a time. They carry on while the reviewer turns to another page.

import { write } from "./api.js";
import { apiKey } from "./key.js";
import { sessionStamp, tabMemory } from "./memory.js";

// The gateway takes 64 MiB in a message, and the other fields need a little room.
const LARGEST_MIB = 63;
const IMPORT_SECONDS = 1800;
const MAY_BE_PARTLY_THERE = "Some or all of its records may be here. Add it again: no record is added twice.";
const INTERRUPTED = `This tab did not hear how it ended. ${MAY_BE_PARTLY_THERE}`;

class Uploads extends EventTarget {
  // Each has `stamp`, `fileName` and `ignoreDecisions`, and ends with either `response` or `failure`.
  #files = (tabMemory.recall("uploads") ?? []).map((each) =>
    isRunning(each) ? { ...each, failure: INTERRUPTED } : each,
  );
  #lastUpload = Promise.resolve();

  get busy() {
    return this.#files.some(isRunning);
  }

  of(session) {
    return this.#files.filter(({ stamp }) => stamp === sessionStamp(session));
  }

  // Each of `chosen` has a `file`, and the other fields of its ImportFileRequest.
  add(session, chosen) {
    const { signal } = apiKey;
    for (const { file, ...fields } of chosen) {
      const entry = { stamp: sessionStamp(session), fileName: file.name, ignoreDecisions: fields.ignoreDecisions };
      this.#files = [...this.#files.filter((each) => !isFailureOf(each, entry)), entry];
      this.#lastUpload = this.#lastUpload
        .then(() => upload(file, { ...fields, session: session.name, fileName: file.name }, signal))
        .then(
          (response) => (entry.response = response),
          (error) => (entry.failure = failureOf(error)),
        )
        .then(() => this.#changed());
    }
    this.#changed();
  }

  forget(isMeant) {
    this.#files = this.#files.filter((each) => !isMeant(each));
    this.#changed();
  }

  #changed() {
    tabMemory.remember("uploads", this.#files);
    this.dispatchEvent(new Event("change"));
  }
}

function isRunning({ response, failure }) {
  return !response && !failure;
}

function isFailureOf(earlier, { stamp, fileName }) {
  return earlier.failure && earlier.stamp === stamp && earlier.fileName === fileName;
}

// A file is checked whole before any of it is stored.
function failureOf({ name, code, message }) {
  if (name === "AbortError") return INTERRUPTED;
  return !code || code === "invalid_argument" ? `Nothing was added. ${message}` : `${message} ${MAY_BE_PARTLY_THERE}`;
}

async function upload(file, fields, signal) {
  if (file.size > LARGEST_MIB * 2 ** 20) {
    throw new Error(`It is larger than ${LARGEST_MIB} MiB. Compress it with gzip, or split it.`);
  }
  return write("ImportFile", { ...fields, content: await base64(file) }, { seconds: IMPORT_SECONDS, signal });
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("The browser cannot read it. Is it a folder, or was it moved?"));
    reader.readAsDataURL(file);
  });
}

export const uploads = new Uploads();

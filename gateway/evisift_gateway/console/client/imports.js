// Files on their way into sessions, one at a time. They carry on while the reviewer turns to another page.

import { call, newRequestId } from "./api.js";
import { recall, remember } from "./tab-memory.js";

// The gateway takes 64 MiB in a message, and the other fields need a little room.
const LARGEST_MIB = 63;
const IMPORT_SECONDS = 1800;
const INTERRUPTED = "The page was reloaded meanwhile. Add the file again: no record is added twice.";

class Imports extends EventTarget {
  // Each has `session`, `fileName` and `ignoreDecisions`, and ends with either `response` or `failure`.
  #files = (recall("imports") ?? []).map((each) => (isRunning(each) ? { ...each, failure: INTERRUPTED } : each));
  #turn = Promise.resolve();

  get busy() {
    return this.#files.some(isRunning);
  }

  of(session) {
    return this.#files.filter((each) => each.session === session);
  }

  add(session, files, ignoreDecisions) {
    for (const file of files) {
      const entry = { session, fileName: file.name, ignoreDecisions };
      this.#files.push(entry);
      this.#turn = this.#turn
        .then(() => upload(file, entry))
        .then(
          (response) => (entry.response = response),
          (error) => (entry.failure = error.message.replace(/^content: /, "")),
        )
        .then(() => this.#changed());
    }
    this.#changed();
  }

  #changed() {
    remember("imports", this.#files);
    this.dispatchEvent(new Event("change"));
  }
}

export function isRunning({ response, failure }) {
  return !response && !failure;
}

async function upload(file, fields) {
  if (file.size > LARGEST_MIB * 2 ** 20) {
    throw new Error(`It is larger than ${LARGEST_MIB} MiB. Compress it with gzip, or split it.`);
  }
  const request = { ...fields, content: await base64(file), requestId: newRequestId() };
  return call("ImportFile", request, { seconds: IMPORT_SECONDS });
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("The browser cannot read it. Is it a folder, or was it moved?"));
    reader.readAsDataURL(file);
  });
}

export const imports = new Imports();

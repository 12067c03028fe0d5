// This tab's API key, and the sessions that it has been seen to open.

import { tabMemory } from "./memory.js";

const STORED = "evisift.key";

class ApiKey extends EventTarget {
  // `ask(wasRefused)` is the application's way to get a key.
  ask;
  #asking;
  #use = new AbortController();

  get value() {
    return sessionStorage.getItem(STORED);
  }

  // Aborts when the key changes. The next may be another tenant's, so no call carries on under it.
  get signal() {
    return this.#use.signal;
  }

  // 32 bits that tell keys apart, for storage that outlives the tab. Browsers have no digest on plain HTTP.
  get fingerprint() {
    return [...(this.value ?? "")].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 0);
  }

  // However many calls were refused, the reviewer is asked once.
  replace() {
    return (this.#asking ??= this.ask(Boolean(this.value)).then((value) => {
      this.#asking = undefined;
      this.set(value);
    }));
  }

  set(value) {
    if (value) sessionStorage.setItem(STORED, value);
    else sessionStorage.removeItem(STORED);
    tabMemory.forget("opened");
    this.#use.abort();
    this.#use = new AbortController();
    this.dispatchEvent(new Event("change"));
  }

  noteOpened(sessions) {
    const seen = Object.fromEntries(sessions.map(({ name, createTime }) => [name, createTime]));
    tabMemory.remember("opened", { ...tabMemory.recall("opened"), ...seen });
    this.dispatchEvent(new Event("opened"));
  }

  // A vote that the first release stored has no `createTime`, and matches any session of that name.
  hasOpened(name, createTime) {
    const seen = tabMemory.recall("opened")?.[name];
    return Boolean(seen) && seen === (createTime ?? seen);
  }
}

export const apiKey = new ApiKey();

// The elements that every page is made of.

import { h, whileBusy } from "./dom.js";

export const stack = (...children) => h("div", { class: "stack" }, children);
export const tightStack = (...children) => h("div", { class: "stack tight" }, children);
export const row = (...children) => h("div", { class: "row" }, children);
export const quiet = (...children) => h("p", { class: "quiet" }, children);
export const notice = (...children) => h("p", { class: "notice" }, children);
export const pageTitle = (text) => h("h1", { tabindex: -1, dir: "auto" }, text);
export const page = (title, ...children) => h("div", { class: "page" }, pageTitle(title), children);
export const keyHint = (key) => h("kbd", { "aria-hidden": "true" }, key.toUpperCase());

export function section(title, ...children) {
  return h("section", { class: "card", "aria-label": title }, h("h2", { tabindex: -1 }, title), children);
}

export function field(label, control, hint) {
  return h("label", { class: "field" }, h("span", {}, label, hint && h("small", {}, " ", hint)), control);
}

export function bullets(texts) {
  const items = texts.map((text) => h("li", { dir: "auto" }, text));
  return h("ul", {}, items);
}

export function sessionLink(session, place, text, attributes) {
  return h("a", { href: `#/${session.name}/${place}`, ...attributes }, text);
}

// A form that calls `work` in place of loading a page, and ignores further submits until that is done.
export function actionForm(className, work, ...children) {
  function onsubmit(event) {
    event.preventDefault();
    whileBusy(event.submitter, work);
  }
  return h("form", { class: className, onsubmit }, children);
}

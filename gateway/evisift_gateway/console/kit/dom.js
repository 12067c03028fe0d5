// Building elements. A string always becomes a text node, never markup.

export function h(tag, attributes, ...children) {
  return withContent(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return withContent(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// Replaces an element's children. Arrays are flattened, and what is empty or false is left out.
export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

// For text that is redrawn often: a screen reader announces a live region each time that it is written.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Returns a function that draws `build(value)` only when the value has changed, so that polling disturbs nobody.
// If that removes the focused element, `fallback` takes the focus.
export function redrawn(element, build, fallback) {
  let shown;
  return (value) => {
    if (JSON.stringify(value) === shown) return;
    shown = JSON.stringify(value);
    if (element.contains(document.activeElement)) fallback?.focus({ preventScroll: true });
    fill(element, build(value));
  };
}

// Like `redrawn`, for a list. A row whose value is unchanged is kept, with its focus and its open `details`.
export function keyedRows(list, build) {
  let rows = new Map();
  return (values) => {
    const keyed = values.map((value) => [JSON.stringify(value), value]);
    const wanted = new Map(keyed.map(([key, value]) => [key, rows.get(key) ?? build(value)]));
    for (const [key, row] of rows) if (!wanted.has(key)) row.remove();
    for (const [place, row] of [...wanted.values()].entries()) {
      if (row !== list.children[place]) list.insertBefore(row, list.children[place] ?? null);
    }
    rows = wanted;
  };
}

// A button that ignores further presses until its work is done. Unlike a disabled one, it keeps the focus.
export function actionButton(label, work, attributes = {}) {
  const button = h("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", () => whileBusy(button, work));
  return button;
}

export async function whileBusy(button, work) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  try {
    await work();
  } finally {
    button.ariaDisabled = null;
  }
}

// The second click of a double click would press whatever the first one brought up: the next record's button, a
// dialog's, or the same one again after a warning that nobody has read.
export function ignoreSecondClicks() {
  function onClick(event) {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", onClick, { capture: true });
}

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function withContent(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

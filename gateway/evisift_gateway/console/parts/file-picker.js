// A place to drop or choose reference files, and to say which search each is from.

import { field, h } from "../kit/dom.js";

// `onChange` is told how many files are chosen.
export function filePicker(onChange) {
  const input = h("input", { type: "file", multiple: true, class: "unseen" });
  const keepDecisions = h("input", { type: "checkbox", checked: true });
  const choice = h("label", { class: "check" }, keepDecisions, "Keep any screening decisions that the files hold");
  const list = h("ul", { class: "rows chosen", "aria-label": "Chosen files" });
  const chosen = new Map();
  const zone = h(
    "label",
    { class: "drop" },
    input,
    h("strong", {}, "Drop files here, or choose them"),
    h("small", {}, "RIS, PubMed, EndNote, BibTeX, CSV or Excel"),
  );

  function choose(file) {
    const source = h("input", { maxlength: 256, dir: "auto" });
    const date = h("input", { type: "date", max: "9999-12-31" });
    const remove = () => {
      unchoose(row);
      input.focus();
    };
    const button = h("button", { type: "button", "aria-label": `Remove ${file.name}`, onclick: remove }, "Remove");
    const fields = h(
      "div",
      { class: "row" },
      field("Source", source, "such as Embase"),
      field("Searched on", date),
      button,
    );
    const row = h("li", {}, h("fieldset", {}, h("legend", { dir: "auto" }, file.name), fields));
    chosen.set(row, () => ({ file, source: source.value.trim(), searchDate: date.value }));
    list.append(row);
    changed();
  }

  function unchoose(row) {
    chosen.delete(row);
    row.remove();
    changed();
  }

  function changed() {
    choice.hidden = !chosen.size;
    onChange?.(chosen.size);
  }

  // The chosen files, as `uploads.add` takes them. The picker is then empty.
  function take() {
    const files = [...chosen.values()].map((read) => ({ ...read(), ignoreDecisions: !keepDecisions.checked }));
    [...chosen.keys()].forEach(unchoose);
    return files;
  }

  input.addEventListener("change", () => {
    [...input.files].forEach(choose);
    input.value = "";
  });
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    [...event.dataTransfer.files].forEach(choose);
  });
  changed();
  return { element: h("div", { class: "stack" }, zone, list, choice), take };
}

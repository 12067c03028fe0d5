// A place to drop or choose reference files, and to say which search each is from.

import { h } from "../kit/dom.js";
import { field, row, stack } from "../kit/layout.js";

const DECISIONS = {
  DECISION_UNSPECIFIED: "As the file says",
  DECISION_INCLUDE: "Include every record",
  DECISION_EXCLUDE: "Exclude every record",
  DECISION_MAYBE: "Maybe for every record",
};

// `onChange` is told how many files are chosen.
export function filePicker(onChange) {
  const input = h("input", { type: "file", multiple: true, class: "unseen" });
  const keepDecisions = h("input", { type: "checkbox", checked: true });
  const choice = h("label", { class: "check" }, keepDecisions, "Keep any screening decisions that the files hold");
  const list = h("ul", { class: "rows chosen", "aria-label": "Chosen files" });
  const chosen = new Map();
  const formats = h("small", {}, "RIS, PubMed, EndNote, BibTeX, CSV, Excel, JSON, a zip or an ASReview project");
  const zone = h("label", { class: "drop" }, input, h("strong", {}, "Drop files here, or choose them"), formats);

  function choose(file) {
    const source = h("input", { maxlength: 256, dir: "auto" });
    const date = h("input", { type: "date", max: "9999-12-31" });
    const decision = h("select", {}, Object.entries(DECISIONS).map(([value, label]) => h("option", { value }, label)));
    const remove = () => {
      unchoose(item);
      input.focus();
    };
    const button = h("button", { type: "button", "aria-label": `Remove ${file.name}`, onclick: remove }, "Remove");
    const decided = field("Decision", decision, "for a list from Covidence");
    const fields = row(field("Source", source, "such as Embase"), field("Searched on", date), decided, button);
    const item = h("li", {}, h("fieldset", {}, h("legend", { dir: "auto" }, file.name), fields));
    chosen.set(item, () => ({ file, source: source.value.trim(), searchDate: date.value, decision: decision.value }));
    list.append(item);
    changed();
  }

  function unchoose(item) {
    chosen.delete(item);
    item.remove();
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
  return { element: stack(zone, list, choice), take };
}

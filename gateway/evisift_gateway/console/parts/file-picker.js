// A place to drop or choose reference files.

import { h } from "./dom.js";

// `onFiles` gets each batch of files as it is chosen.
export function filePicker(onFiles) {
  const input = h("input", { type: "file", multiple: true, class: "unseen" });
  const keepDecisions = h("input", { type: "checkbox", checked: true });
  const zone = h(
    "label",
    { class: "drop" },
    input,
    h("strong", {}, "Drop files here, or choose them"),
    h("small", {}, "RIS, PubMed, EndNote, BibTeX, CSV or Excel"),
  );
  input.addEventListener("change", () => {
    onFiles([...input.files]);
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
    onFiles([...event.dataTransfer.files]);
  });
  const choice = h("label", { class: "check" }, keepDecisions, "Keep any screening decisions that the files hold");
  return { element: h("div", { class: "stack" }, choice, zone), ignoresDecisions: () => !keepDecisions.checked };
}

// A List call, shown a page at a time.

import { call } from "../client/api.js";
import { actionButton, h } from "./dom.js";

// `items` turns a response into `li` elements.
export async function pagedList(method, request, { items, empty, signal }) {
  const list = h("ul", { class: "rows" });
  const more = actionButton("Show more", async () => {
    const [first] = await addPage();
    first?.setAttribute("tabindex", -1);
    first?.focus();
  });
  let pageToken = "";

  async function addPage() {
    const response = await call(method, { ...request, pageToken }, { signal });
    const added = items(response);
    list.append(...added);
    pageToken = response.nextPageToken;
    more.hidden = !pageToken;
    return added;
  }

  const { length } = await addPage();
  return length ? h("div", { class: "stack" }, list, more) : h("p", { class: "quiet" }, empty);
}

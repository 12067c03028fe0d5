// A long list, shown a page at a time.

import { pages } from "../client/api.js";
import { actionButton, h } from "./dom.js";

// `source` yields pages of `{ entries, more }`, and `row` turns an entry into an `li`.
export async function pagedList(source, { row, empty }) {
  const list = h("ul", { class: "rows" });
  const more = actionButton("Show more", async () => {
    const [first] = await addPage();
    first?.setAttribute("tabindex", -1);
    first?.focus();
  });

  async function addPage() {
    const { value: page } = await source.next();
    const added = page?.entries.map(row) ?? [];
    list.append(...added);
    more.hidden = !page?.more;
    return added;
  }

  const { length } = await addPage();
  return length ? h("div", { class: "stack" }, list, more) : h("p", { class: "quiet" }, empty);
}

// Returns a function that draws a list once it has loaded, unless a later one was asked for meanwhile.
export function latestOnly(draw) {
  let latest;
  return async (loading) => {
    latest = loading;
    const list = await loading;
    if (loading === latest) draw(list);
  };
}

// A List call as such a source. `entriesOf` takes a response.
export async function* listCall(method, request, entriesOf, signal) {
  for await (const response of pages(method, request, { signal })) {
    yield { entries: await entriesOf(response), more: Boolean(response.nextPageToken) };
  }
}

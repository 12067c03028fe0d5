// A long list, shown a page at a time.

import { actionButton, h } from "./dom.js";
import { quiet, stack } from "./layout.js";

// `source` yields pages of `{ entries, more }`, and `rowOf` turns an entry into an `li`.
export async function pagedList(source, rowOf, empty) {
  const list = h("ul", { class: "rows" });
  const more = actionButton("Show more", async () => {
    const [first] = await addPage();
    first?.setAttribute("tabindex", -1);
    first?.focus();
  });

  async function addPage() {
    const { value: page } = await source.next();
    const added = page?.entries.map(rowOf) ?? [];
    list.append(...added);
    more.hidden = !page?.more;
    return added;
  }

  const { length } = await addPage();
  return length ? stack(list, more) : quiet(empty);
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

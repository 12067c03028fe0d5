// Records included against records screened, beside what random order would have found.

import { screeningCounts } from "../client/progress.js";
import { h, svg } from "../kit/dom.js";
import { quiet } from "../kit/layout.js";
import { counted, number } from "../kit/wording.js";

const [WIDTH, HEIGHT] = [420, 300];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 396, 28, 254];

export function recallCurve({ includedAt, prisma: { screened } }, { counts, relevantLeft }) {
  const found = includedAt.length;
  if (!found) return quiet("The curve starts with the first included record.");
  // Nobody knows how many relevant records there are until all are read, so random order rests on the estimate.
  const relevant = found + Math.round(relevantLeft?.expected ?? 0);
  const pool = Math.max(screeningCounts(counts).pool, screened);
  const shown = Math.min(pool, 2 * screened);
  const atRandom = (read) => (relevant * read) / pool;
  const [across, up] = [ticks(shown), ticks(Math.max(found, atRandom(shown)))];
  const x = (read) => (LEFT + ((RIGHT - LEFT) * read) / across.at(-1)).toFixed(1);
  const y = (included) => (BOTTOM - ((BOTTOM - TOP) * included) / up.at(-1)).toFixed(1);
  const steps = includedAt.map((read, before) => `H${x(read)}V${y(before + 1)}`).join("");
  const summary =
    `${number(found)} included among ${counted(screened, "record")} screened. ` +
    `Random order would have found about ${number(Math.round(atRandom(screened)))}` +
    (screened < pool ? `, if ${number(relevant)} of the ${number(pool)} are relevant.` : " only at the end.");

  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "curve", role: "img", "aria-label": "Recall curve" },
    up.map((tick) => [
      svg("path", { class: "grid", d: `M${LEFT} ${y(tick)}H${RIGHT}` }),
      svg("text", { x: LEFT - 8, y: y(tick), dy: 4, "text-anchor": "end" }, number(tick)),
    ]),
    across.map((tick) => svg("text", { x: x(tick), y: BOTTOM + 18, "text-anchor": "middle" }, number(tick))),
    svg("text", { x: 0, y: 12 }, "Included"),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 6, "text-anchor": "middle" }, "Records screened"),
    svg("path", { class: "random", d: `M${x(0)} ${y(0)}L${x(shown)} ${y(atRandom(shown))}` }),
    svg("path", { class: "found", d: `M${x(0)} ${y(0)}${steps}H${x(screened)}` }),
  );
  const keys = [h("span", { class: "found" }, "This review"), h("span", { class: "random" }, "Random order")];
  const legend = h("p", { class: "legend" }, keys);
  return h("figure", { class: "stack tight" }, chart, legend, h("figcaption", { class: "quiet" }, summary));
}

// Round whole numbers from 0 to at least `largest`.
function ticks(largest) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(largest / 6)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((each) => largest / each <= 6);
  return Array.from({ length: Math.ceil(largest / step) + 1 }, (_, place) => place * step);
}

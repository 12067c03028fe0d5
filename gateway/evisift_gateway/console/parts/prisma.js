// The identification and screening part of a PRISMA 2020 flow diagram.
// It is styled by attributes alone, so the saved file stands on its own.

import { svg } from "./dom.js";
import { number } from "./wording.js";

const WIDTH = 440;
const [BOX_HEIGHT, GAP, LINE_HEIGHT, MARGIN] = [76, 26, 20, 2];
const MAIN = { x: MARGIN, width: 156 };
const SIDE = { x: MAIN.x + MAIN.width + GAP, width: WIDTH - MAIN.width - GAP - 2 * MARGIN };

export function prismaDiagram(counts) {
  const rows = boxes(counts);
  const height = rows.length * (BOX_HEIGHT + GAP) - GAP + 2 * MARGIN;
  const frame = { viewBox: `0 0 ${WIDTH} ${height}`, width: WIDTH, height, class: "prisma", role: "img" };
  const type = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 15, "text-anchor": "middle" };
  return svg(
    "svg",
    { ...frame, ...type, fill: "currentColor" },
    svg(
      "title",
      {},
      `PRISMA flow diagram. ${rows
        .flat()
        .map((lines) => lines.join(" "))
        .join(". ")}.`,
    ),
    svg("rect", { class: "paper", width: WIDTH, height, fill: "#fff" }),
    rows.map(([main, side], place) => {
      const y = MARGIN + place * (BOX_HEIGHT + GAP);
      return [
        box(MAIN, y, main),
        side && [
          box(SIDE, y, side),
          arrow(MAIN.x + MAIN.width, y + BOX_HEIGHT / 2, 0),
          arrow(MAIN.x + MAIN.width / 2, y + BOX_HEIGHT, 90),
        ],
      ];
    }),
  );
}

export function prismaFile(counts) {
  return new Blob([new XMLSerializer().serializeToString(prismaDiagram(counts))], { type: "image/svg+xml" });
}

function boxes({ identified, duplicatesRemoved, withdrawn, unread, unsettled, screened, excluded, included }) {
  const n = (count) => `(n = ${number(count)})`;
  return [
    [
      ["Records identified", n(identified)],
      ["Removed before screening:", `duplicates ${n(duplicatesRemoved)}`, `other reasons ${n(withdrawn)}`],
    ],
    [
      ["Records to screen", n(unread + unsettled + screened)],
      [`Not read ${n(unread)}`, `Awaiting a decision ${n(unsettled)}`],
    ],
    [
      ["Records screened", n(screened)],
      ["Records excluded", n(excluded)],
    ],
    [["Reports sought", "for retrieval", n(included)]],
  ];
}

function box({ x, width }, y, lines) {
  const firstBaseline = y + BOX_HEIGHT / 2 - ((lines.length - 1) * LINE_HEIGHT) / 2 + 5;
  return [
    svg("rect", { x, y, width, height: BOX_HEIGHT, rx: 4, fill: "none", stroke: "currentColor" }),
    lines.map((line, place) => svg("text", { x: x + width / 2, y: firstBaseline + place * LINE_HEIGHT }, line)),
  ];
}

function arrow(x, y, degrees) {
  const d = `M0 0H${GAP - 8}m0 -3l6 3l-6 3z`;
  return svg("path", { d, stroke: "currentColor", transform: `translate(${x} ${y}) rotate(${degrees})` });
}

// The identification and screening part of a PRISMA 2020 flow diagram.
// It is styled by attributes alone, so the saved file stands on its own.

import { svg } from "../kit/dom.js";
import { number } from "../kit/wording.js";

const WIDTH = 460;
const [GAP, LINE_HEIGHT, PADDING, MARGIN] = [26, 20, 10, 2];
const MAIN = { x: MARGIN, width: 190 };
const SIDE = { x: MAIN.x + MAIN.width + GAP, width: WIDTH - MAIN.width - GAP - 2 * MARGIN };
const FONT = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 15 };
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
ruler.font = `${FONT["font-size"]}px ${FONT["font-family"]}`;

export function prismaDiagram(counts) {
  const rows = boxes(counts);
  let bottom = MARGIN - GAP;
  const drawn = rows.map(([mainText, sideText]) => {
    const [main, side] = [wrapped(mainText, MAIN), sideText && wrapped(sideText, SIDE)];
    const place = { y: bottom + GAP, height: Math.max(main.length, side?.length ?? 0) * LINE_HEIGHT + 2 * PADDING };
    bottom = place.y + place.height;
    const arrows = [
      arrow(MAIN.x + MAIN.width, place.y + place.height / 2, 0),
      arrow(MAIN.x + MAIN.width / 2, bottom, 90),
    ];
    return [box({ ...MAIN, ...place }, main), side && [box({ ...SIDE, ...place }, side), arrows]];
  });
  const height = bottom + MARGIN;
  const frame = { viewBox: `0 0 ${WIDTH} ${height}`, width: WIDTH, height, class: "prisma", role: "img" };
  const sentences = rows.flat().map((lines) => lines.join(" "));
  return svg(
    "svg",
    { ...frame, ...FONT, "text-anchor": "middle", fill: "currentColor" },
    svg("title", {}, `PRISMA flow diagram. ${sentences.join(". ")}.`),
    svg("rect", { class: "paper", width: WIDTH, height, fill: "#fff" }),
    drawn,
  );
}

export function prismaFile(counts) {
  return new Blob([new XMLSerializer().serializeToString(prismaDiagram(counts))], { type: "image/svg+xml" });
}

function boxes(counts) {
  const { identified, duplicatesRemoved, withdrawn, unread, unsettled, screened, excluded, included } = counts;
  const { identifiedBySource, primaryReasons, ineligibleByAutomation: automated } = counts;
  const n = (count) => `(n = ${number(count)})`;
  const each = (map, unnamed) =>
    Object.entries(Object.keys(map).some(Boolean) ? map : {})
      .sort(([one, many], [other, more]) => more - many || one.localeCompare(other))
      // XML cannot hold control characters.
      .map(([name, count]) => `${name.replace(/\p{Cc}/gu, " ") || unnamed} ${n(count)}`);
  const sources = each(identifiedBySource, "Source unknown");
  const left = automated ? [`of which marked ineligible by automation tools ${n(automated)}`] : [];
  return [
    [
      ["Records identified", n(identified), ...sources],
      ["Removed before screening:", `duplicates ${n(duplicatesRemoved)}`, `other reasons ${n(withdrawn)}`],
    ],
    [
      ["Records to screen", n(unread + unsettled + screened)],
      [`Not read ${n(unread)}`, ...left, `Awaiting a decision ${n(unsettled)}`],
    ],
    [
      ["Records screened", n(screened)],
      ["Records excluded", n(excluded), ...each(primaryReasons, "No reason given")],
    ],
    [["Reports sought", "for retrieval", n(included)]],
  ];
}

// SVG does not wrap text. A count stays whole, and only a word that is wider than the box is cut.
function wrapped(texts, { width }) {
  const fits = (line) => ruler.measureText(line.trim()).width <= width - PADDING;
  return texts.flatMap((text) => {
    const words = text.match(/\(n = [\d,]+\)|\S+\s*/g);
    const lines = [""];
    for (const piece of words.flatMap((word) => (fits(word) ? [word] : [...word]))) {
      if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
    return lines.map((line) => line.trim());
  });
}

function box({ x, y, width, height }, lines) {
  const firstBaseline = y + height / 2 - ((lines.length - 1) * LINE_HEIGHT) / 2 + 5;
  return [
    svg("rect", { x, y, width, height, rx: 4, fill: "none", stroke: "currentColor" }),
    lines.map((line, place) => svg("text", { x: x + width / 2, y: firstBaseline + place * LINE_HEIGHT }, line)),
  ];
}

function arrow(x, y, degrees) {
  const d = `M0 0H${GAP - 8}m0 -3l6 3l-6 3z`;
  return svg("path", { d, stroke: "currentColor", transform: `translate(${x} ${y}) rotate(${degrees})` });
}

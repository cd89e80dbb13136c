// Converts DrawingML text, which slides, charts and diagrams use.
import {
  BULLET,
  type Content,
  link,
  MERGED_LEFT,
  MERGED_UP,
  paragraph,
  STRUCK,
  SUBSCRIPT,
  SUPERSCRIPT,
  span,
  type Table,
  table,
} from "../content/content.ts";
import { formatNumeral } from "../content/numerals.ts";
import { child, children, descendants, type Element, textOf, toInteger } from "../markup/tree.ts";
import { convertOfficeMath } from "./math.ts";
import type { Part } from "./part.ts";

const MAX_LEVEL = 8;
const NUMERALS: Record<string, string> = { alphaLc: "a", alphaUc: "A", romanLc: "i", romanUc: "I" };

/**
 * Converts the paragraphs of a text body. `inherited` has the list styles of the placeholders that
 * the shape inherits from, nearest first.
 */
export function convertTextBody(
  body: Element | undefined,
  part: Part,
  inherited: Array<Element | undefined> = [],
): Content[] {
  const listStyles = [child(body, "lstStyle"), ...inherited];
  const counts: number[] = [];
  return children(body, "p").flatMap((element) => {
    const content = children(element).flatMap((run) => convertRun(run, part));
    if (content.every((item) => item === "")) return [];
    const properties = child(element, "pPr");
    const depth = Math.min(Math.max(toInteger(properties?.attributes.lvl, 0), 0), MAX_LEVEL);
    const bullet = [properties, ...listStyles.map((style) => child(style, `lvl${depth + 1}pPr`))]
      .flatMap((level) => children(level))
      .find(({ name }) => /^bu(None|AutoNum|Char|Blip)$/.test(name));
    const count = bullet?.name === "buAutoNum" ? (counts[depth] ?? 0) + 1 : 0;
    counts.length = depth;
    counts[depth] = count;
    return [paragraph(content, { label: formatLabel(bullet, count), depth, keepsSpaces: true })];
  });
}

function formatLabel(bullet: Element | undefined, count: number): string | undefined {
  if (!bullet || bullet.name === "buNone") return undefined;
  if (bullet.name !== "buAutoNum") return BULLET;
  const { type = "", startAt } = bullet.attributes;
  const numeral = formatNumeral(toInteger(startAt, 1) + count - 1, NUMERALS[type.slice(0, 7)]);
  if (type.endsWith("ParenBoth")) return `(${numeral})`;
  return type.endsWith("ParenR") ? `${numeral})` : `${numeral}.`;
}

function convertRun(run: Element, part: Part): Content[] {
  if (run.name === "br") return ["\n"];
  if (run.name !== "r" && run.name !== "fld") {
    return descendants(run, "oMath").map(convertOfficeMath);
  }
  const properties = child(run, "rPr");
  const { baseline, strike = "noStrike" } = properties?.attributes ?? {};
  const rise = toInteger(baseline, 0);
  const text = textOf(child(run, "t"));
  if (!text) return [];
  const content = span(
    [text],
    rise > 0 && SUPERSCRIPT,
    rise < 0 && SUBSCRIPT,
    strike !== "noStrike" && STRUCK,
  );
  return link(content, part.target(child(properties, "hlinkClick")?.attributes.id));
}

export function convertDrawingTable(element: Element, part: Part): Table {
  const convertCell = (cell: Element): Content[] => {
    if (isOn(cell.attributes.vMerge)) return [MERGED_UP];
    if (isOn(cell.attributes.hMerge)) return [MERGED_LEFT];
    return convertTextBody(child(cell, "txBody"), part);
  };
  return table(
    children(element, "tr").map((row) =>
      children(row, "tc").map((cell) => ({ content: convertCell(cell) })),
    ),
  );
}

export function isOn(value: string | undefined): boolean {
  return value === "1" || value === "true" || value === "on";
}

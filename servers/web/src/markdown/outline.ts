import { oneLine } from "@org/mcp-shared/text";
import * as z from "zod";
import { countCodePoints } from "../pages/code-points.ts";
import type { Heading } from "../pages/converted.ts";
import { headingOf, linesOf } from "./lines.ts";
import { withoutLinkTargets } from "./links.ts";

/** They are handed to the main thread, which millions would hold up. */
const MAX_HEADINGS = 100_000;
const MAX_TITLE = 80;
const MAX_ENTRIES = 40;
/** Fewer headings than this are no help in finding one's way. */
const MIN_ENTRIES = 2;
/** What an entry takes in a structured result beside its title. */
const ENTRY_OVERHEAD = 45;

export const outlineEntry = z.object({ level: z.int(), title: z.string(), startIndex: z.int() });

export type OutlineEntry = z.output<typeof outlineEntry>;

export function headingsOf(markdown: string): Heading[] {
  const headings: Heading[] = [];
  for (const line of linesOf(markdown)) {
    const heading = headingOf(line);
    if (!heading) continue;
    if (headings.length === MAX_HEADINGS) break;
    const title = withoutLinkTargets(heading.title)
      .replace(/\\(?=[^a-zA-Z\d\s])|\*\*/g, "")
      .trim();
    headings.push({ level: heading.level, title, offset: line.offset });
  }
  return headings;
}

/** The headings that fit in `room` characters: deep levels go first, then the rest are thinned evenly. */
export function outlineOf(
  content: string,
  headings: readonly Heading[],
  room: number,
): OutlineEntry[] | undefined {
  const fits = (some: readonly Heading[]): boolean =>
    some.length <= MAX_ENTRIES &&
    some.reduce((sum, { title }) => sum + Math.min(title.length, MAX_TITLE) + ENTRY_OVERHEAD, 0) <=
      room;
  let kept = headings;
  for (let depth = 5; depth > 0 && !fits(kept); depth -= 1) {
    const shallower = kept.filter(({ level }) => level <= depth);
    if (shallower.length >= MIN_ENTRIES) kept = shallower;
  }
  while (kept.length >= MIN_ENTRIES && !fits(kept)) {
    kept = kept.filter((_, index) => index % 2 === 0);
  }
  if (kept.length < MIN_ENTRIES) return undefined;

  let [counted, startIndex] = [0, 0];
  return kept.map(({ level, title, offset }) => {
    startIndex += countCodePoints(content.slice(counted, offset));
    counted = offset;
    return { level, title: oneLine(title, MAX_TITLE), startIndex };
  });
}

// Joins glyphs into segments, and marks the glyphs that are raised, lowered or struck out.
import { type Content, STRUCK, SUBSCRIPT, SUPERSCRIPT, span } from "../../content/content.ts";
import { renderInline } from "../../content/render.ts";
import type { Box, Extent, Segment } from "./geometry.ts";
import type { Glyph } from "./glyphs.ts";

// All distances are in ems.
const WORD_GAP = 0.2;
/** A gap of this width may divide two cells or two columns. */
const SEGMENT_GAP = 0.85;
const MAX_BASELINE_SHIFT = 0.6;
/** A glyph is a script if it is smaller than the text around it, and off its baseline. */
const SCRIPT = { maxSize: 0.92, minSize: 0.4, minRise: 0.15, minDrop: 0.06 };
/** A line at this height above the baseline goes through the letters. */
const STRIKE_HEIGHT = { min: 0.15, max: 0.5 };

interface Run extends Extent {
  glyphs: Glyph[];
  /** The largest glyph, which gives the baseline and the size. */
  base: Glyph;
}

export function toSegments(glyphs: Glyph[], rules: Box[]): Segment[] {
  const horizontal = rules.filter((rule) => rule.right - rule.left > rule.top - rule.bottom);
  const vertical = rules.filter((rule) => rule.right - rule.left <= rule.top - rule.bottom);
  const runs: Run[] = [];
  for (const glyph of glyphs) {
    const run = runs.at(-1);
    if (run && continues(run, glyph, vertical)) {
      glyph.followsSpace ||= glyph.left - run.right > WORD_GAP * run.base.size;
      run.glyphs.push(glyph);
      run.left = Math.min(run.left, glyph.left);
      run.right = Math.max(run.right, glyph.right);
      if (glyph.size * SCRIPT.maxSize > run.base.size) run.base = glyph;
    } else {
      runs.push({ glyphs: [glyph], base: glyph, left: glyph.left, right: glyph.right });
    }
  }
  return runs.map((run, order) => {
    const { left, right, base } = run;
    return {
      text: renderRun(run, horizontal),
      left,
      right,
      baseline: base.baseline,
      size: base.size,
      order,
    };
  });
}

function continues(run: Run, glyph: Glyph, verticalRules: Box[]): boolean {
  const { base } = run;
  const size = Math.max(base.size, glyph.size);
  const shift = Math.abs(glyph.baseline - base.baseline);
  if (shift > MAX_BASELINE_SHIFT * size) return false;
  // Small text beside a large initial letter is no superscript.
  if (shift > 1 && Math.min(base.size, glyph.size) < SCRIPT.minSize * size) return false;
  // The second term is the gap in a script that runs from right to left.
  const gap = Math.max(glyph.left - run.right, run.left - glyph.right);
  if (gap > SEGMENT_GAP * size) return false;
  if (gap < WORD_GAP * size) return true;
  const height = base.baseline + size / 3;
  const isBorder = ({ left, bottom, top }: Box): boolean =>
    left > run.right && left < glyph.left && bottom < height && top > height;
  return !verticalRules.some(isBorder);
}

function renderRun(run: Run, horizontalRules: Box[]): string {
  const { baseline, size } = run.base;
  // A line that reaches far beyond the text belongs to a chart or a table.
  const strikes = horizontalRules.filter(
    ({ left, right, top }) =>
      top > baseline + STRIKE_HEIGHT.min * size &&
      top < baseline + STRIKE_HEIGHT.max * size &&
      left > run.left - size &&
      right < run.right + size,
  );
  const content: Content[] = [];
  let text = "";
  let previous = { rise: 0, isStruck: false };
  const endText = (): void => {
    const { rise, isStruck } = previous;
    content.push(
      ...span([text], rise > 0 && SUPERSCRIPT, rise < 0 && SUBSCRIPT, isStruck && STRUCK),
    );
    text = "";
  };

  for (const glyph of run.glyphs) {
    const rise = findRise(glyph, run.base);
    const middle = (glyph.left + glyph.right) / 2;
    const isStruck =
      strikes.length > 0 &&
      rise === 0 &&
      strikes.some(({ left, right }) => left < middle && middle < right);
    if (rise !== previous.rise || isStruck !== previous.isStruck) {
      endText();
      previous = { rise, isStruck };
    }
    if (glyph.followsSpace) text += " ";
    text += glyph.text;
  }
  if (content.length === 0 && !previous.isStruck) return text.trim();
  endText();
  return renderInline(content);
}

/** Returns 1 for a superscript, -1 for a subscript, and 0 for ordinary text. */
function findRise(glyph: Glyph, base: Glyph): number {
  if (glyph.size > SCRIPT.maxSize * base.size) return 0;
  const shift = (glyph.baseline - base.baseline) / base.size;
  if (shift > SCRIPT.minRise) return 1;
  return shift < -SCRIPT.minDrop ? -1 : 0;
}

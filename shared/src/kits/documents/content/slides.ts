import type { Content } from "./content.ts";
import type { UnnumberedLine } from "./line.ts";
import { renderLines } from "./render.ts";

export interface Slide {
  content: Content[];
  notes: Content[];
  isHidden: boolean;
}

/** Renders each slide under its number, which counts hidden slides too, and then its notes. */
export function* renderSlides(slides: Iterable<Slide>): Generator<UnnumberedLine> {
  let slide = 0;
  for (const { content, notes, isHidden } of slides) {
    slide += 1;
    yield { text: `[Slide ${slide}${isHidden ? ": hidden" : ""}]`, slide, isMark: true };
    for (const line of renderLines(content)) yield { ...line, slide };
    const noteLines = [...renderLines(notes)];
    if (noteLines.length > 0) yield { text: `[Notes of slide ${slide}]`, slide, isMark: true };
    for (const line of noteLines) yield { ...line, slide };
  }
}

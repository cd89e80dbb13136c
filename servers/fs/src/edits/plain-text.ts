import type { Format } from "../text/format.ts";

/** Text with every line break as `\n`, which remembers what each one was. */
export class PlainText {
  readonly text: string;
  /** For each break: its index in `text`, its spelling, and the characters dropped up to its end. */
  readonly #breaks: Array<{ index: number; spelling: string; dropped: number }> = [];

  constructor(original: string, format: Format) {
    this.text = toPlain(original, format);
    if (!original.includes("\r")) return;
    let dropped = 0;
    for (const { 0: spelling, index } of original.matchAll(breaksOf(format))) {
      this.#breaks.push({
        index: index - dropped,
        spelling,
        dropped: dropped + spelling.length - 1,
      });
      dropped += spelling.length - 1;
    }
  }

  originalIndex(index: number): number {
    return index + (this.#breaks[this.#breaksBefore(index) - 1]?.dropped ?? 0);
  }

  /** Spells the breaks of `replacement` like those that it replaces, and further ones like its line's. */
  respell(replacement: string, start: number, end: number): string {
    let next = this.#breaksBefore(start);
    const last = Math.min(this.#breaksBefore(end), this.#breaks.length - 1);
    return replacement.replaceAll(
      "\n",
      () => this.#breaks[Math.min(next++, last)]?.spelling ?? "\n",
    );
  }

  #breaksBefore(index: number): number {
    let [low, high] = [0, this.#breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#breaks[middle]?.index ?? index) < index) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export function toPlain(text: string, format: Format): string {
  return text.includes("\r") ? text.replace(breaksOf(format), "\n") : text;
}

function breaksOf({ lineEnd }: Format): RegExp {
  return lineEnd === "\n" ? /\r?\n/g : /\r\n?|\n/g;
}

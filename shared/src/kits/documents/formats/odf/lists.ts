import { BULLET } from "../../content/content.ts";
import { formatNumeral } from "../../content/numerals.ts";
import { children, type Element, indexBy, toInteger } from "../../markup/tree.ts";

export const MAX_LEVELS = 10;

/** Counts the items of one list, or the headings of a document, at all levels. */
export class ListCounter {
  readonly #counts: number[] = [];

  /** Counts an item at `depth`, which starts from 0, and returns its label. */
  next(style: Element | undefined, depth: number, startValue?: string): string {
    const levels = indexBy(children(style), "level");
    const levelAt = (index: number): Element["attributes"] =>
      levels.get(String(index + 1))?.attributes ?? {};
    const startOf = (index: number): number => toInteger(levelAt(index)["start-value"], 1);

    const last = this.#counts[depth];
    this.#counts.length = depth;
    this.#counts[depth] = toInteger(startValue, last === undefined ? startOf(depth) : last + 1);

    const level = levelAt(depth);
    if (level["num-format"] === undefined) return BULLET;
    const numerals: string[] = [];
    const first = Math.max(depth + 1 - toInteger(level["display-levels"], 1), 0);
    for (let index = 0; index <= depth; index++) {
      const format = levelAt(index)["num-format"];
      const count = this.#counts[index] ?? startOf(index);
      this.#counts[index] = count;
      if (format && index >= first) numerals.push(formatNumeral(count, format));
    }
    return `${level["num-prefix"] ?? ""}${numerals.join(".")}${level["num-suffix"] ?? ""}`.trim();
  }
}

/** Finds the counter for each outermost list, which may go on from an earlier list. */
export class Lists {
  readonly #byId = new Map<string | undefined, ListCounter>();
  readonly #lastByStyle = new Map<string | undefined, ListCounter>();

  counterFor({ attributes }: Element): ListCounter {
    const style = attributes["style-name"];
    const continued =
      attributes["continue-numbering"] === "true" ? this.#lastByStyle.get(style) : undefined;
    const counter = this.#byId.get(attributes["continue-list"]) ?? continued ?? new ListCounter();
    if (attributes.id) this.#byId.set(attributes.id, counter);
    this.#lastByStyle.set(style, counter);
    return counter;
  }
}

import type { JsonObject } from "../../util/json.ts";
import { sliceText } from "../../util/text/format.ts";

/** An item's size is only estimated, so values that are nested deeper than this are not counted. */
const MAX_WEIGHED_DEPTH = 4;

export interface PageOptions<Body, Result> {
  /** Builds the result from the part of the body that fits. It may be called several times. */
  result(kept: Body, truncated: boolean): Result;
  /** Returns the arguments to change to continue after `kept`. `undefined` removes an argument. */
  next?(kept: Body): JsonObject;
  /** Set this if the handler stopped reading, so that the source holds more than the body. */
  more?: boolean;
  /** Another way to get the rest. It is added to the notice of a cut result. */
  advice?: string;
}

/** A result that was built from the start of a body. */
export interface Slice<Result> {
  result: Result;
  truncated: boolean;
  next: JsonObject | undefined;
}

/** A list or a text that can be cut after any number of items or characters. */
interface Cuttable<Body> {
  length: number;
  start(count: number): Body;
  weightOf(count: number): number;
}

/** A result that the library may cut to the output limit. Make one with {@link page}. */
export class Page<Result> {
  readonly length: number;
  /** Builds the result from the first `count` items. */
  readonly take: (count: number) => Slice<Result>;
  /** Estimates the size of the first `count` items in characters, without rendering them. */
  readonly weightOf: (count: number) => number;
  readonly advice: string | undefined;

  constructor(members: Page<Result>) {
    this.length = members.length;
    this.take = members.take;
    this.weightOf = members.weightOf;
    this.advice = members.advice;
  }
}

/**
 * Returns a list that may be too long for one result. The library keeps as many items as fit, and
 * tells the caller which arguments fetch the rest.
 *
 * @example
 * return page(titles.slice(offset), {
 *   result: (kept) => ({ titles: kept }),
 *   next: (kept) => ({ offset: offset + kept.length }),
 * });
 */
export function page<Item, Result>(
  items: readonly Item[],
  options: PageOptions<Item[], Result>,
): Page<Result> {
  // The sums are computed on demand, because most results fit and never need them.
  const sums = [0];
  const weightOf = (count: number): number => {
    for (let index = sums.length - 1; index < count; index += 1) {
      sums.push((sums[index] ?? 0) + estimateSize(items[index], MAX_WEIGHED_DEPTH));
    }
    return sums[count] ?? 0;
  };
  const start = (count: number): Item[] => items.slice(0, count);
  return createPage({ length: items.length, start, weightOf }, options);
}

/**
 * Works like {@link page}, for text. The text is cut after a line break if one is near the limit.
 *
 * @example
 * return textPage(text.slice(start), {
 *   result: (kept) => kept,
 *   next: (kept) => ({ start: start + kept.length }),
 * });
 */
export function textPage<Result>(text: string, options: PageOptions<string, Result>): Page<Result> {
  const start = (count: number): string => {
    if (count >= text.length) return text;
    const lineEnd = text.lastIndexOf("\n", count - 1) + 1;
    return lineEnd > count / 2 ? text.slice(0, lineEnd) : sliceText(text, Math.max(count, 2));
  };
  const weightOf = (count: number): number => start(count).length;
  return createPage({ length: text.length, start, weightOf }, options);
}

function createPage<Body extends { length: number }, Result>(
  { length, start, weightOf }: Cuttable<Body>,
  { result, next, more = false, advice }: PageOptions<Body, Result>,
): Page<Result> {
  const take = (count: number): Slice<Result> => {
    const kept = start(count);
    const truncated = more || kept.length < length;
    return {
      result: result(kept, truncated),
      truncated,
      next: truncated ? next?.(kept) : undefined,
    };
  };
  return new Page({ length, take, weightOf, advice });
}

/** Returns roughly the length of a value as JSON. Unlike `JSON.stringify`, it accepts any value. */
function estimateSize(value: unknown, depth: number): number {
  if (typeof value === "string") return value.length + '"",'.length;
  if (typeof value !== "object" || value === null) return String(value).length + ",".length;
  let size = "{},".length;
  if (depth === 0 || ArrayBuffer.isView(value)) return size;
  for (const [key, member] of Object.entries(value)) {
    size +=
      estimateSize(member, depth - 1) + (Array.isArray(value) ? 0 : key.length + '"":'.length);
  }
  return size;
}

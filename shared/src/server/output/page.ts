import type { JsonObject } from "../../util/json.ts";
import { sliceText } from "../../util/text/format.ts";

export interface PageOptions<Body, Result> {
  /** Builds the result around the part of the body that fits. */
  result(kept: Body, truncated: boolean): Result;
  /** The arguments to change in order to go on after `kept`. `undefined` removes one. */
  next?(kept: Body): JsonObject;
  /** Whether the source holds more than the body, because the handler stopped reading. */
  more?: boolean;
  /** How else to get at the rest, added to the notice of a cut. */
  advice?: string;
}

/** A result built from the start of a body. */
export interface Slice<Result> {
  result: Result;
  truncated: boolean;
  next: JsonObject | undefined;
}

/** A result whose body the library may cut to the output cap. Made by {@link page}. */
export class Page<Result> {
  readonly length: number;
  readonly take: (count: number) => Slice<Result>;
  readonly advice: string | undefined;

  constructor(length: number, take: (count: number) => Slice<Result>, advice?: string) {
    this.length = length;
    this.take = take;
    this.advice = advice;
  }
}

/**
 * Returns a list that may be too long for one result. The library keeps as many items as fit, and
 * tells the caller which arguments fetch the rest.
 */
export function page<Item, Result>(
  items: readonly Item[],
  options: PageOptions<Item[], Result>,
): Page<Result> {
  return pageOf(items.length, (count) => items.slice(0, count), options);
}

/** Like {@link page}, for text. A cut falls after a line break where one is near. */
export function textPage<Result>(text: string, options: PageOptions<string, Result>): Page<Result> {
  const start = (count: number): string => {
    if (count >= text.length) return text;
    const lineEnd = text.lastIndexOf("\n", count - 1) + 1;
    return lineEnd > count / 2 ? text.slice(0, lineEnd) : sliceText(text, Math.max(count, 2));
  };
  return pageOf(text.length, start, options);
}

function pageOf<Body extends { length: number }, Result>(
  length: number,
  start: (count: number) => Body,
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
  return new Page(length, take, advice);
}

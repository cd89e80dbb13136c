import { distance } from "fastest-levenshtein";

/**
 * Removes case and separators from a name, so that different spellings of it compare as equal.
 *
 * @example
 * foldName("dry_run") === foldName("DryRun"); // true
 */
export function foldName(name: string): string {
  return name.replace(/[-_\s]/g, "").toLowerCase();
}

/**
 * Real names are shorter than this. The limit keeps a huge input from making the comparison slow.
 */
const COMPARED_LENGTH = 256;

/**
 * Returns the candidate that is spelled most like `name`, however different the two are.
 *
 * @example
 * nearest("weather", ["get_weather", "get_time"]); // "get_weather"
 */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = foldName(name.slice(0, COMPARED_LENGTH));
  let best: string | undefined;
  let bestScore = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const folded = foldName(candidate);
    // The score is relative to the length, so that a short name does not win only by being short.
    const score = distance(wanted, folded) / Math.max(wanted.length, folded.length, 1);
    if (score < bestScore) {
      best = candidate;
      bestScore = score;
    }
  }
  return best;
}

/**
 * Returns the candidate that `name` is probably a typo of, or `undefined` if no candidate is close.
 *
 * @example
 * nearMiss("patern", ["pattern", "path"]); // "pattern"
 * nearMiss("colour", ["pattern", "path"]); // undefined
 */
export function nearMiss(name: string, candidates: Iterable<string>): string | undefined {
  const candidate = nearest(name, candidates);
  if (candidate === undefined) return undefined;
  const typed = foldName(name.slice(0, COMPARED_LENGTH));
  const meant = foldName(candidate);
  const sameLetters = [...typed].sort().join("") === [...meant].sort().join("");
  const allowed = sameLetters || meant.length > 4 ? 2 : 1;
  return distance(typed, meant) <= allowed ? candidate : undefined;
}

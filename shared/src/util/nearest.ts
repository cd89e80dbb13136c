import { distance } from "fastest-levenshtein";

/** Makes `dry_run`, `dry-run` and `DryRun` equal. */
export function foldName(name: string): string {
  return name.replace(/[-_\s]/g, "").toLowerCase();
}

/** Longer text is no name, and comparing all of it would only burn time. */
const COMPARED_LENGTH = 256;

/** The candidate that is spelled most like `name`, however far off it is. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = foldName(name.slice(0, COMPARED_LENGTH));
  let best: string | undefined;
  let bestScore = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const folded = foldName(candidate);
    // Relative, so that "weather" leads to "get_weather" and not to some short name.
    const score = distance(wanted, folded) / Math.max(wanted.length, folded.length, 1);
    if (score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** The candidate that `name` is probably a typo of. */
export function nearMiss(name: string, candidates: Iterable<string>): string | undefined {
  const candidate = nearest(name, candidates);
  if (candidate === undefined) return undefined;
  const [typed, meant] = [foldName(name.slice(0, COMPARED_LENGTH)), foldName(candidate)];
  const sameLetters = [...typed].sort().join("") === [...meant].sort().join("");
  const allowed = sameLetters || meant.length > 4 ? 2 : 1;
  return distance(typed, meant) <= allowed ? candidate : undefined;
}

import { termsOf } from "./terms.ts";

/** BM25's usual weights: how soon repeats stop counting, and how much length counts. */
const K1 = 1.2;
const B = 0.75;
/** With a term's hash of 32 bits, a text's number fills the 53 bits that a double holds exactly. */
const MAX_TEXTS = 2 ** 21;

/**
 * The terms of a group of texts, such as a file's passages. Groups share nothing, so one can be
 * built on a worker, replaced or left out of a search without touching the others.
 */
export interface TermIndex {
  /** For each use of a term: its hash times `MAX_TEXTS`, plus the text's number. Ascending. */
  uses: Float64Array;
  /** How many terms each text has. */
  lengths: Uint32Array;
}

export interface Hit<Group> {
  group: Group;
  /** The text's number within its group. */
  position: number;
  score: number;
}

export function indexTexts(texts: readonly string[]): TermIndex {
  if (texts.length > MAX_TEXTS) throw new RangeError(`more than ${MAX_TEXTS} passages`);
  const uses: number[] = [];
  const lengths = Uint32Array.from(texts, (text, position) => {
    const terms = termsOf(text);
    for (const term of terms) uses.push(hashOf(term) * MAX_TEXTS + position);
    return terms.length;
  });
  return { uses: Float64Array.from(uses).sort(), lengths };
}

/**
 * The `limit` best texts for `terms`; of equals, the earlier. Only `groups` shape the scores. Terms
 * are compared by hash, so one in some billions is mistaken for another.
 */
export function rank<Group extends TermIndex>(
  groups: readonly Group[],
  terms: readonly string[],
  limit: number,
): Array<Hit<Group>> {
  const textCount = groups.reduce((sum, { lengths }) => sum + lengths.length, 0);
  const meanLength = groups.reduce((sum, { uses }) => sum + uses.length, 0) / textCount;
  const weighted = terms.map((term) => {
    const base = hashOf(term) * MAX_TEXTS;
    let holders = 0;
    for (const { uses } of groups) forEachHolder(uses, base, () => holders++);
    return { base, rarity: Math.log(1 + (textCount - holders + 0.5) / (holders + 0.5)) };
  });

  const best: Array<Hit<Group>> = [];
  for (const group of groups) {
    const scores = new Map<number, number>();
    for (const { base, rarity } of weighted) {
      forEachHolder(group.uses, base, (position, count) => {
        const damping = K1 * (1 - B + (B * (group.lengths[position] ?? 0)) / meanLength);
        const gain = (rarity * count * (K1 + 1)) / (count + damping);
        scores.set(position, (scores.get(position) ?? 0) + gain);
      });
    }
    for (const [position, score] of scores) {
      if (score <= (best[limit - 1]?.score ?? 0)) continue;
      best.splice(best.findLastIndex((hit) => hit.score >= score) + 1, 0, {
        group,
        position,
        score,
      });
      if (best.length > limit) best.pop();
    }
  }
  return best;
}

/** Visits each text that has the term whose uses begin at `base`. */
function forEachHolder(
  uses: Float64Array,
  base: number,
  visit: (position: number, count: number) => void,
): void {
  let [low, high] = [0, uses.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((uses[middle] ?? base) < base) low = middle + 1;
    else high = middle;
  }
  for (let use = uses[low]; use !== undefined && use < base + MAX_TEXTS; use = uses[low]) {
    const first = low;
    while (uses[low] === use) low += 1;
    visit(use - base, low - first);
  }
}

/** FNV-1a. */
function hashOf(term: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < term.length; index++) {
    hash = Math.imul(hash ^ term.charCodeAt(index), 0x01000193);
  }
  return hash >>> 0;
}

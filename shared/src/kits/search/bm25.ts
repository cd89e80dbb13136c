import { termsOf } from "./terms.ts";

/**
 * These are the usual BM25 parameters. K1 limits the gain from repeated terms, and B penalises long
 * texts.
 */
const K1 = 1.2;
const B = 0.75;
/**
 * A posting is one double, which holds 53 bits exactly: 32 for the term's hash and 21 for the
 * text's position.
 */
const MAX_TEXTS = 2 ** 21;

/**
 * An inverted index of a group of texts, such as the passages of one file. Indexes are independent,
 * so one can be built in a worker, replaced or left out of a search without changing the others.
 */
export interface InvertedIndex {
  /** One entry for each occurrence of a term, in ascending order: `hash * MAX_TEXTS + position`. */
  postings: Float64Array;
  /** The number of terms in each text. */
  lengths: Uint32Array;
}

/** @deprecated Use {@link InvertedIndex}, which has `postings` in place of `uses`. */
export interface TermIndex {
  uses: Float64Array;
  lengths: Uint32Array;
}

export interface Hit<Group> {
  group: Group;
  /** The text's position in its group. */
  position: number;
  score: number;
}

/**
 * Builds the index of a group of texts, for {@link rank}.
 *
 * @example
 * const index = indexTexts(["Green tea is bitter.", "Coffee is too."]);
 */
export function indexTexts(texts: readonly string[]): InvertedIndex & TermIndex {
  if (texts.length > MAX_TEXTS) throw new RangeError(`more than ${MAX_TEXTS} passages`);
  const postings: number[] = [];
  const lengths = Uint32Array.from(texts, (text, position) => {
    const terms = termsOf(text);
    for (const term of terms) postings.push(hashTerm(term) * MAX_TEXTS + position);
    return terms.length;
  });
  const sorted = Float64Array.from(postings).sort();
  return { postings: sorted, uses: sorted, lengths };
}

/**
 * Returns the `limit` best texts for `terms` by BM25. The earlier text wins a tie. Term statistics
 * come only from `groups`. Terms are compared by a 32-bit hash, so about one pair in four billion
 * is confused.
 *
 * @example
 * const [best] = rank([indexTexts(texts)], queryTermsOf("bitter tea"), 1);
 * if (best) console.log(texts[best.position]);
 */
export function rank<Group extends InvertedIndex | TermIndex>(
  groups: readonly Group[],
  terms: readonly string[],
  limit: number,
): Array<Hit<Group>> {
  const textCount = groups.reduce((sum, { lengths }) => sum + lengths.length, 0);
  const meanLength = groups.reduce((sum, group) => sum + getPostings(group).length, 0) / textCount;
  const weighted = terms.map((term) => {
    const base = hashTerm(term) * MAX_TEXTS;
    let documentFrequency = 0;
    for (const group of groups) forEachMatch(getPostings(group), base, () => documentFrequency++);
    return {
      base,
      idf: Math.log(1 + (textCount - documentFrequency + 0.5) / (documentFrequency + 0.5)),
    };
  });

  const best: Array<Hit<Group>> = [];
  for (const group of groups) {
    const scores = new Map<number, number>();
    for (const { base, idf } of weighted) {
      forEachMatch(getPostings(group), base, (position, count) => {
        const lengthNorm = K1 * (1 - B + (B * (group.lengths[position] ?? 0)) / meanLength);
        const gain = (idf * count * (K1 + 1)) / (count + lengthNorm);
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

function getPostings(index: InvertedIndex | TermIndex): Float64Array {
  return "postings" in index ? index.postings : index.uses;
}

/** Visits each text that contains a term. `base` is the lowest posting that the term can have. */
function forEachMatch(
  postings: Float64Array,
  base: number,
  visit: (position: number, count: number) => void,
): void {
  let low = 0;
  let high = postings.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((postings[middle] ?? base) < base) low = middle + 1;
    else high = middle;
  }
  for (
    let posting = postings[low];
    posting !== undefined && posting < base + MAX_TEXTS;
    posting = postings[low]
  ) {
    const first = low;
    while (postings[low] === posting) low += 1;
    visit(posting - base, low - first);
  }
}

/** Computes the 32-bit FNV-1a hash. */
function hashTerm(term: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < term.length; index++) {
    hash = Math.imul(hash ^ term.charCodeAt(index), 0x01000193);
  }
  return hash >>> 0;
}

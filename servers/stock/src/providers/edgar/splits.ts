import { addToGroup } from "./fact-index.ts";
import type { Fact } from "./facts.ts";

/** A smaller change in a past share count is a correction. The smallest usual split is 5-for-4. */
const MIN_SPLIT_RATIO = 1.2;
/** Earnings per share are filed to the cent. */
const HALF_CENT = 0.005;

/**
 * A stock split. Filings up to the day `after` do not show the split, and filings from `by` on do.
 */
export interface Split {
  ratio: number;
  after: string;
  by: string;
}

/**
 * Infers splits from the filings. After a split, a later filing repeats a period with the share
 * count multiplied by some ratio, and with the earnings per share divided by the same ratio.
 */
export function findSplits(shares: readonly Fact[], earnings: readonly Fact[]): Split[] {
  const periodKey = ({ start, end }: Fact): string => `${start}/${end}`;
  const perShare = new Map(earnings.map((fact) => [periodKey(fact) + fact.accn, fact.val]));
  const byPeriod = new Map<string, Fact[]>();
  for (const fact of shares.toSorted((a, b) => a.filed.localeCompare(b.filed))) {
    addToGroup(byPeriod, periodKey(fact), fact);
  }

  const candidates = [...byPeriod].flatMap(([period, facts]) =>
    facts.flatMap((later, index): Split[] => {
      const earlier = facts[index - 1] ?? later;
      const ratio = later.val / earlier.val;
      const oldEps = perShare.get(period + earlier.accn);
      const newEps = perShare.get(period + later.accn);
      if (!oldEps || !newEps || !(ratio > 0) || !Number.isFinite(ratio)) return [];
      // A count that was filed in thousands by mistake leaves the earnings per share as they were.
      const tolerance = HALF_CENT * (1 + 1 / ratio) + Math.abs(newEps) / 100;
      const isSplit =
        Math.max(ratio, 1 / ratio) >= MIN_SPLIT_RATIO &&
        oldEps !== newEps &&
        Math.abs(oldEps / ratio - newEps) <= tolerance;
      return isSplit ? [{ ratio: roundRatio(ratio), after: earlier.filed, by: later.filed }] : [];
    }),
  );

  // One split shows in many periods, and each period narrows down the date of the split.
  const splits: Split[] = [];
  for (const candidate of candidates.sort((a, b) => a.by.localeCompare(b.by))) {
    const known = splits.findLast(({ by }) => candidate.after < by);
    if (!known) splits.push(candidate);
    else if (candidate.after > known.after) known.after = candidate.after;
  }
  return splits;
}

/** Moves share counts and figures per share to the share basis of the newest filing. */
export function adjustForSplits(facts: readonly Fact[], splits: readonly Split[]): Fact[] {
  return facts.flatMap((fact) => {
    // A fact filed between the two dates is dropped, because its share basis is unknown.
    if (splits.some(({ after, by }) => fact.filed > after && fact.filed < by)) return [];
    const factor = splits.reduce((all, { ratio, by }) => (fact.filed < by ? all * ratio : all), 1);
    if (factor === 1) return fact;
    const val = fact.unit === "shares" ? Math.round(fact.val * factor) : fact.val / factor;
    return { ...fact, val, isSplitAdjusted: true };
  });
}

/** Rounds a measured ratio: 10.0004 becomes 10, and 0.09999 becomes 1/10. */
function roundRatio(ratio: number): number {
  return ratio < 1 ? 1 / roundRatio(1 / ratio) : Number(ratio.toPrecision(3));
}

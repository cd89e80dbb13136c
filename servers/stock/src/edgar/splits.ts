import type { Fact } from "./facts.ts";
import { append } from "./ledger.ts";

/** A smaller change in a past share count is a correction. The smallest usual split is 5-for-4. */
const LEAST_RATIO = 1.2;
/** Earnings per share are filed to the cent. */
const HALF_CENT = 0.005;

/** A split, as the filings show it: none up to `after` had it, and all from `by` on have. */
export interface Split {
  ratio: number;
  after: string;
  by: string;
}

/** Finds where a later filing repeats a period with more shares, and as much less for each. */
export function findSplits(shares: readonly Fact[], earnings: readonly Fact[]): Split[] {
  const periodOf = ({ start, end }: Fact): string => `${start}/${end}`;
  const perShare = new Map(earnings.map((fact) => [periodOf(fact) + fact.accn, fact.val]));
  const byPeriod = new Map<string, Fact[]>();
  for (const fact of shares.toSorted((a, b) => a.filed.localeCompare(b.filed))) {
    append(byPeriod, periodOf(fact), fact);
  }

  const signs = [...byPeriod].flatMap(([period, facts]) =>
    facts.flatMap((later, index): Split[] => {
      const earlier = facts[index - 1] ?? later;
      const ratio = later.val / earlier.val;
      const [old, now] = [perShare.get(period + earlier.accn), perShare.get(period + later.accn)];
      if (!old || !now || !(ratio > 0) || !Number.isFinite(ratio)) return [];
      // A count that was filed in thousands by mistake leaves the earnings per share as they were.
      const slack = HALF_CENT * (1 + 1 / ratio) + Math.abs(now) / 100;
      const isSplit =
        Math.max(ratio, 1 / ratio) >= LEAST_RATIO &&
        old !== now &&
        Math.abs(old / ratio - now) <= slack;
      return isSplit ? [{ ratio: plainRatio(ratio), after: earlier.filed, by: later.filed }] : [];
    }),
  );

  // One split shows in many periods, and each narrows down when it was.
  const splits: Split[] = [];
  for (const sign of signs.sort((a, b) => a.by.localeCompare(b.by))) {
    const known = splits.findLast(({ by }) => sign.after < by);
    if (!known) splits.push(sign);
    else if (sign.after > known.after) known.after = sign.after;
  }
  return splits;
}

/** Moves share counts, or figures per share, to the basis of the newest filing. */
export function rebase(facts: readonly Fact[], splits: readonly Split[]): Fact[] {
  return facts.flatMap((fact) => {
    // Nothing tells which basis such a filing has.
    if (splits.some(({ after, by }) => fact.filed > after && fact.filed < by)) return [];
    const factor = splits.reduce((all, { ratio, by }) => (fact.filed < by ? all * ratio : all), 1);
    if (factor === 1) return fact;
    const val = fact.unit === "shares" ? Math.round(fact.val * factor) : fact.val / factor;
    return { ...fact, val, isRebased: true };
  });
}

/** 10 for 10.0004, and a tenth for 0.09999. */
function plainRatio(ratio: number): number {
  return ratio < 1 ? 1 / plainRatio(1 / ratio) : Number(ratio.toPrecision(3));
}

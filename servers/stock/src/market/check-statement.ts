// The accounting identities that the statements of every provider must meet.
import type { Item, StatementPeriod } from "./statements.ts";

/** Figures are rounded before they are filed, so a part can exceed its total by this fraction. */
const ROUNDING_TOLERANCE = 0.005;

/** Each pair is a part and its total. */
const PARTS: ReadonlyArray<readonly [Item, Item]> = [
  ["grossProfit", "revenue"],
  ["cash", "totalAssets"],
  ["currentAssets", "totalAssets"],
  ["currentLiabilities", "totalLiabilities"],
  ["longTermDebt", "totalLiabilities"],
  ["totalDebt", "totalLiabilities"],
];
const NEVER_NEGATIVE: readonly Item[] = [
  "capitalExpenditure",
  "dividendsPaid",
  "shareRepurchases",
  "dilutedShares",
  "cash",
  "totalAssets",
  "longTermDebt",
  "totalDebt",
];

export function exceeds(part: number, total: number): boolean {
  return part - total > Math.abs(total) * ROUNDING_TOLERANCE;
}

/** Withholds the figures that cannot be right, with a note for each. */
export function checkStatement(period: StatementPeriod): StatementPeriod {
  const checked = { ...period };
  const withhold = (items: readonly Item[], note: string): void => {
    for (const item of items) delete checked[item];
    checked.derived = checked.derived.filter((name) => !items.some((item) => item === name));
    checked.notes = [...(checked.notes ?? []), note];
  };
  for (const item of NEVER_NEGATIVE) {
    if ((period[item] ?? 0) < 0)
      withhold([item], `${item} is withheld, since it comes out negative.`);
  }
  for (const [part, total] of PARTS) {
    if (!exceeds(period[part] ?? Number.NaN, period[total] ?? Number.NaN)) continue;
    withhold(
      [part, total],
      `${part} and ${total} are withheld, since the part is larger than its total.`,
    );
  }
  if (checked.revenue === undefined) delete checked.revenueInUsd;
  return checked;
}

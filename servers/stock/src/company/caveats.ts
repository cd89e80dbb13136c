import { FLOWS, type StatementPeriod } from "./statements.ts";

/** More than buybacks or pay in shares move a count in one period, and less than a 3-for-2 split. */
const SHARE_JUMP = 1.4;
/** Below this, rounding to the cent blurs the share count that earnings imply. */
const LEAST_EPS = 0.05;

/** What could mislead a reader who compares these periods. */
export function caveatsOn(periods: readonly StatementPeriod[]): string[] {
  return [...shareBreakNotes(periods), ...restatementNotes(periods)];
}

/** Warns of neighbouring periods whose earnings per share rest on very different share counts. */
function shareBreakNotes(periods: readonly StatementPeriod[]): string[] {
  const counts = periods.flatMap(({ end, netIncome, epsDiluted = 0 }) =>
    netIncome && Math.abs(epsDiluted) >= LEAST_EPS ? { end, shares: netIncome / epsDiluted } : [],
  );
  return counts.flatMap((earlier, index) => {
    const later = counts[index - 1] ?? earlier;
    const factor = Math.max(later.shares / earlier.shares, earlier.shares / later.shares);
    return factor >= SHARE_JUMP
      ? `The share count changes ${factor.toFixed(1)}-fold between ${earlier.end} and ${later.end}, as after a split or an offering. Do not compare epsDiluted across that break.`
      : [];
  });
}

/** A year can be restated while its first nine months, which are taken from it, never are. */
function restatementNotes(periods: readonly StatementPeriod[]): string[] {
  const ends = periods
    .filter(({ restatedIn, derived }) => restatedIn && FLOWS.some((flow) => derived.includes(flow)))
    .map(({ end }) => end);
  if (ends.length === 0) return [];
  return [
    `For ${ends.join(", ")}, the company restated some figures. A derived figure is off if only some of its parts were restated.`,
  ];
}

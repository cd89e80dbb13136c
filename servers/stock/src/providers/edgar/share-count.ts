import { ToolError } from "@org/mcp-shared";
import { daysBetween } from "../../market/calendar.ts";
import type { ShareCount } from "../../market/key-statistics.ts";
import { factorBetween } from "../../market/numbers.ts";
import { isCommonStock } from "../../market/symbols.ts";
import type { Company } from "./companies.ts";
import { CONCEPTS, SHARE_CONCEPTS } from "./concepts.ts";
import type { Fact, FactsByConcept } from "./facts.ts";

/** An older count was left behind when the company began to count by class, or stopped counting. */
const MAX_AGE_DAYS = 130;
/** Dilution, buybacks and a quarter's new shares stay within this factor. */
const MAX_COUNT_FACTOR = 1.25;
/** A smaller EPS is rounded too coarsely to give a share count. */
const MIN_EPS = 0.05;

/**
 * Finds the number of the company's common shares, or throws the reason why the filings do not
 * give it. `tickers` are all those of the company, with the main one first.
 */
export function findShareCount(
  company: Company,
  tickers: readonly string[],
  facts: FactsByConcept,
): ShareCount {
  const factsOf = (concepts: readonly string[]): Fact[] =>
    concepts.flatMap((name) => facts.get(name) ?? []).sort(newestFirst);
  const incomes = factsOf(CONCEPTS.netIncome.flat());
  const [report] = incomes;
  if (!report) throw unknownCount("the SEC has no recent report as data");

  const recent = (...concepts: string[]): Fact | undefined =>
    factsOf(concepts).find(
      ({ end, val }) => val !== 0 && daysBetween(end, report.end) <= MAX_AGE_DAYS,
    );
  // The SEC's data leaves out a count that is filed by class, so a cover count means one class.
  const cover = recent(SHARE_CONCEPTS.cover);
  const classes = cover ? tickers.slice(0, 1) : tickers;
  const common = classes.filter(isCommonStock);
  if (!common.includes(company.symbol)) {
    throw unknownCount(
      `${company.symbol} is not the common stock whose shares ${company.name} counts`,
    );
  }

  const balance = recent(SHARE_CONCEPTS.balance);
  const diluted = recent(...CONCEPTS.dilutedShares.flat());
  const fact = cover ?? balance ?? diluted;
  if (!fact)
    throw unknownCount(
      "the company counts its shares only by class, which the SEC's data leaves out",
    );
  const eps = recent(...CONCEPTS.epsDiluted.flat());
  const expected = diluted && diluted !== fact ? diluted.val : impliedCount(eps, incomes);
  // A foreign company's EPS can be that of an ADR, so it cannot confirm the count.
  const isForeign = /^[24]0-F/.test(report.form);
  if (!isForeign && expected && factorBetween(fact.val, expected) > MAX_COUNT_FACTOR) {
    throw unknownCount(
      `the filed count of ${fact.val} does not fit the ${Math.round(expected)} behind the earnings per share, as with a second class or an offering`,
    );
  }

  const [float] = factsOf([SHARE_CONCEPTS.publicFloat]);
  const place = cover ? "cover" : balance ? "balance sheet" : "diluted average";
  return {
    count: fact.val,
    asOf: fact.end,
    filed: fact.filed,
    origin: `the ${place} of the ${fact.form}`,
    isForeign,
    otherClasses: common.filter((ticker) => ticker !== company.symbol),
    publicFloat: float?.val ? { dollars: float.val, asOf: float.end } : undefined,
    source: "edgar",
    notes: [],
  };
}

function impliedCount(eps: Fact | undefined, incomes: readonly Fact[]): number | undefined {
  if (!eps || Math.abs(eps.val) < MIN_EPS) return undefined;
  const income = incomes.find(({ start, end }) => start === eps.start && end === eps.end);
  return income && Math.abs(income.val / eps.val);
}

/** Among periods with the same end, the shortest comes first. */
function newestFirst(a: Fact, b: Fact): number {
  return (
    b.end.localeCompare(a.end) ||
    b.filed.localeCompare(a.filed) ||
    (b.start ?? "").localeCompare(a.start ?? "")
  );
}

function unknownCount(reason: string): ToolError {
  return new ToolError("unsupported", `The number of shares is unknown: ${reason}.`);
}

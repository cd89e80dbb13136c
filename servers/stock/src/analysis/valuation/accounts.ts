// Collects a company's latest accounts from each source, in the currency of its price.
import { orToolError, ToolError } from "@org/mcp-shared";
import { daysBetween } from "../../market/calendar.ts";
import type { Accounts } from "../../market/key-statistics.ts";
import { majorUnit } from "../../market/numbers.ts";
import { FLOWS, isYear, type StatementPeriod, type Statements } from "../../market/statements.ts";
import type { Market } from "../../providers/market.ts";
import type { Listing } from "./listing.ts";
import { splitRatioSince } from "./market-cap.ts";

/** Sources date one period up to this many days apart, as Yahoo moves it to its month's end. */
const SAME_PERIOD_DAYS = 45;
/** Banks and insurers owe more than this fraction of their assets. */
const MIN_FINANCIAL_LEVERAGE = 0.6;
const AMOUNTS = [
  "revenue",
  "netIncome",
  "ebitda",
  "freeCashFlow",
  "dividendsPaid",
  "debt",
  "cash",
  "shortTermInvestments",
  "otherClaims",
  "equity",
] as const;

export interface LoadedAccounts {
  /** The best source comes first. Accounts that cannot be converted have no amounts. */
  accounts: Accounts[];
  /** The best accounts that have a revenue, in their own currency. */
  reported: Accounts | undefined;
  notes: string[];
}

/** `isPerListedShare` says whether the filed earnings per share apply to one listed share. */
export async function loadAccounts(
  market: Market,
  listing: Listing,
  isPerListedShare: boolean,
  signal: AbortSignal,
): Promise<LoadedAccounts> {
  const { symbol, statistics, currency } = listing;
  const statements = await loadTrailingYear(market, symbol, signal);
  const reported = statistics instanceof ToolError ? undefined : statistics.accounts;
  const notes = [];
  const candidates = reported ? [reported] : [];
  if (statements instanceof ToolError) notes.push(`There are no statements. ${statements.message}`);
  else if (statements.periods[0]) {
    const [period] = statements.periods;
    const { filing, epsDiluted } = period;
    const accounts = toAccounts(statements, period);
    if (isPerListedShare && filing && epsDiluted && accounts.currency === currency) {
      accounts.eps = epsDiluted / splitRatioSince(listing, filing.filed);
    }
    // Among sources for the same period, the company's own filing comes first.
    const lead = reported ? daysBetween(reported.asOf, accounts.asOf) : 0;
    if (lead > (filing ? -SAME_PERIOD_DAYS : SAME_PERIOD_DAYS)) candidates.unshift(accounts);
    else candidates.push(accounts);
    candidates.push(...lastFiscalYear(statements));
    notes.push(...(period.notes ?? []), ...(statements.stale ? statements.notes : []));
  }
  const converted = await Promise.all(
    candidates.map((accounts) => convert(market, accounts, currency, signal)),
  );
  return {
    accounts: converted.map(({ accounts }) => accounts),
    reported: candidates.find(({ revenue }) => revenue !== undefined),
    notes: [...notes, ...converted.flatMap(({ note }) => note ?? [])],
  };
}

/** Some lines are filed only in the annual report, so its amounts stand in for a trailing year. */
function lastFiscalYear(statements: Statements): Accounts[] {
  const year = statements.periods.slice(1, 4).find(({ filing }) => filing?.form.startsWith("10-K"));
  if (!year) return [];
  const { source, asOf, currency, revenue, netIncome, ebitda, freeCashFlow } = toAccounts(
    statements,
    year,
  );
  return [
    { source, asOf, currency, revenue, netIncome, ebitda, freeCashFlow, isBankOrInsurer: false },
  ];
}

async function convert(
  market: Market,
  accounts: Accounts,
  currency: string,
  signal: AbortSignal,
): Promise<{ accounts: Accounts; note?: string }> {
  const { currency: own, source, asOf, eps, isBankOrInsurer } = accounts;
  if (own === currency) return { accounts };
  const converted: Accounts = { source, asOf, eps, isBankOrInsurer, currency };
  const rate = await orToolError(market.quote(`${own}${currency}=X`, signal), signal);
  if (rate instanceof ToolError || rate.type !== "currency") {
    const note = `The accounts are in ${own} and the price is in ${currency}, and no provider gave the exchange rate.`;
    return { accounts: converted, note };
  }
  for (const name of AMOUNTS) converted[name] = accounts[name] && accounts[name] * rate.price;
  const note = `The accounts are converted at ${rate.price} ${currency} for one ${own} (${rate.source}, ${rate.asOf}).`;
  return { accounts: converted, note };
}

/** Yahoo has no trailing year for some companies, but has the four quarters that make it up. */
async function loadTrailingYear(
  market: Market,
  symbol: string,
  signal: AbortSignal,
): Promise<Statements | ToolError> {
  const trailing = await orToolError(market.statements({ symbol, period: "ttm" }, signal), signal);
  if (!(trailing instanceof ToolError) || trailing.retryable) return trailing;
  const quarterly = await orToolError(
    market.statements({ symbol, period: "quarterly" }, signal),
    signal,
  );
  if (quarterly instanceof ToolError) return trailing;
  const quarters = quarterly.periods.slice(0, 4);
  const [newest, , , oldest] = quarters;
  // Three quarters lie between the ends of the first and the last of four.
  if (!newest || !oldest || !isYear((daysBetween(oldest.end, newest.end) * 4) / 3)) return trailing;
  const year = { ...newest };
  for (const flow of FLOWS) {
    const total = quarters.reduce((sum, quarter) => sum + (quarter[flow] ?? Number.NaN), 0);
    year[flow] = Number.isNaN(total) ? undefined : total;
  }
  return { ...quarterly, periods: [year] };
}

function toAccounts({ source, currency }: Statements, period: StatementPeriod): Accounts {
  const { minorityInterest = 0, preferredStock = 0 } = period;
  const { totalLiabilities = 0, totalAssets = Infinity, capitalExpenditure } = period;
  const add = (a: number | undefined, b: number | undefined): number | undefined =>
    a === undefined || b === undefined ? undefined : a + b;
  return {
    source,
    asOf: period.end,
    currency: majorUnit(currency),
    revenue: period.revenue,
    netIncome: period.netIncome,
    ebitda: add(period.operatingIncome, period.depreciationAndAmortization),
    freeCashFlow: add(period.operatingCashFlow, capitalExpenditure && -capitalExpenditure),
    dividendsPaid: period.dividendsPaid,
    debt: period.totalDebt,
    cash: period.cash,
    shortTermInvestments: period.shortTermInvestments,
    otherClaims: minorityInterest + preferredStock,
    equity: add(period.equity, -preferredStock),
    // Such a company reports neither current assets nor an operating income.
    isBankOrInsurer:
      period.currentAssets === undefined &&
      period.operatingIncome === undefined &&
      totalLiabilities / totalAssets > MIN_FINANCIAL_LEVERAGE,
  };
}

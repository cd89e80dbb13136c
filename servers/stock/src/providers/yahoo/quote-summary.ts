// Yahoo's own ratios and enterprise value are not read, because they mix pence with pounds, and an
// ADR's dollars with the currency of its accounts. Nor is `freeCashflow`, which has another meaning.
import { ToolError } from "@org/mcp-shared";
import * as z from "zod";
import { dayOf } from "../../market/calendar.ts";
import type { Accounts, KeyStatistics } from "../../market/key-statistics.ts";
import {
  factorBetween,
  isUnitJump,
  majorUnit,
  roundDecimals,
  toMajorUnit,
} from "../../market/numbers.ts";
import { fetchQuote, type YahooQuote } from "./quote.ts";
import { maybe, seconds, text } from "./schemas.ts";
import type { YahooSession } from "./session.ts";

const CACHE_SECONDS = 60;
/** The return on equity rests on the year's average equity, so it confirms only the size. */
const MAX_EQUITY_FACTOR = 1.6;
/** Yahoo's implied share count often rests on an older market value, so it is checked to 1%. */
const MAX_SHARES_FACTOR = 1.01;
/** Buybacks and new shares explain a smaller gap between the listed shares and the market value. */
const MIN_OTHER_CLASS_FACTOR = 1.1;
const QUOTE_NOTE =
  "Yahoo has no key statistics for this symbol, so its quote was used, which has no accounts or holdings.";
const BANK_OR_INSURER = /^(Banks|Insurance(?! Brokers)|Capital Markets|Mortgage Finance)/;

/** A number comes bare or as `{raw, fmt}`. A missing one can be `{}` or the text "Infinity". */
function unwrapped(schema: z.ZodNumber): z.ZodType<number | undefined> {
  const wrapped = z.object({ raw: schema }).transform(({ raw }) => raw);
  return z.union([schema, wrapped]).optional().catch(undefined);
}
const figure = unwrapped(z.number());
const time = unwrapped(seconds);

const modules = z
  .object({
    price: z.object({
      longName: text,
      quoteType: text,
      currency: text,
      regularMarketPrice: figure,
      regularMarketTime: time,
      marketCap: figure,
    }),
    summaryProfile: z.object({ industry: text }),
    summaryDetail: z.object({
      fiftyTwoWeekLow: figure,
      fiftyTwoWeekHigh: figure,
      dividendYield: figure,
      yield: figure,
      trailingPE: figure,
      totalAssets: figure,
    }),
    defaultKeyStatistics: z.object({
      mostRecentQuarter: time,
      sharesOutstanding: figure,
      impliedSharesOutstanding: figure,
      trailingEps: figure,
      netIncomeToCommon: figure,
      bookValue: figure,
      annualReportExpenseRatio: figure,
    }),
    financialData: z.object({
      financialCurrency: text,
      totalRevenue: figure,
      ebitda: figure,
      totalDebt: figure,
      totalCash: figure,
      returnOnEquity: figure,
    }),
    calendarEvents: z.object({
      earnings: maybe(
        z.object({
          earningsDate: maybe(z.array(time)),
          isEarningsDateEstimate: maybe(z.boolean()),
          earningsAverage: figure,
        }),
      ),
    }),
    earningsTrend: z.object({
      trend: maybe(
        z.array(z.object({ earningsEstimate: maybe(z.object({ earningsCurrency: text })) })),
      ),
    }),
    fundProfile: z.object({
      feesExpensesInvestment: maybe(z.object({ annualReportExpenseRatio: figure })),
    }),
    topHoldings: z.object({
      holdings: maybe(
        z.array(z.object({ symbol: text, holdingName: text, holdingPercent: figure })),
      ),
    }),
  })
  .partial();
type Modules = z.output<typeof modules>;

const summaryReply = z.object({
  quoteSummary: z.object({ result: z.tuple([modules], z.unknown()) }),
});

export async function fetchKeyStatistics(
  session: YahooSession,
  symbol: string,
  signal: AbortSignal,
): Promise<KeyStatistics> {
  const url = `https://query1.finance.yahoo.com/v10/finance/quoteSummary/${encodeURIComponent(symbol)}`;
  const query = { modules: modules.keyof().options.join(), formatted: false };
  const request = { cacheSeconds: CACHE_SECONDS, signal };
  const whole = await session.request(url, { ...request, query }, (reply) =>
    reply.status === 404 ? undefined : reply.json(summaryReply).quoteSummary.result[0],
  );
  const summary = whole ?? toModules(await fetchQuote(session, symbol, request));
  if (!summary) throw new ToolError("not_found", `Yahoo has no key statistics for ${symbol}.`);
  const { price: listing, summaryDetail: detail } = summary;
  const { regularMarketPrice: price, regularMarketTime: time, currency } = listing ?? {};
  return {
    source: "yahoo",
    notes: whole ? [] : [QUOTE_NOTE],
    name: listing?.longName,
    type: listing?.quoteType?.toLowerCase(),
    quote: price && time && currency ? { price, currency, asOf: toTimestamp(time) } : undefined,
    marketCap: readMarketCap(summary),
    listedShares: summary.defaultKeyStatistics?.sharesOutstanding,
    allShares: readAllShares(summary),
    low52Weeks: detail?.fiftyTwoWeekLow || undefined,
    high52Weeks: detail?.fiftyTwoWeekHigh || undefined,
    // The trailing yield is not read: for an ADR, it divides one currency by another.
    dividendYield: detail?.dividendYield ?? detail?.yield,
    accounts: readAccounts(summary),
    nextEarnings: readNextEarnings(summary),
    fund: readFund(summary),
  };
}

function toModules(quote: YahooQuote | undefined): Modules | undefined {
  if (!quote) return undefined;
  const { earningsTimestampStart, earningsTimestampEnd } = quote;
  const fraction = (percent: number | undefined): number | undefined => percent && percent / 100;
  const earningsDate = [...new Set([earningsTimestampStart, earningsTimestampEnd])];
  return modules.parse({
    price: quote,
    summaryDetail: {
      ...quote,
      dividendYield: fraction(quote.dividendYield),
      totalAssets: quote.netAssets,
    },
    defaultKeyStatistics: { ...quote, annualReportExpenseRatio: fraction(quote.netExpenseRatio) },
    calendarEvents: { earnings: { ...quote, earningsDate } },
  });
}

/** A market value that is 100 times that of the listed shares is in pence, and is not used. */
function readMarketCap({ price, defaultKeyStatistics }: Modules): number | undefined {
  const { marketCap, regularMarketPrice = 0, currency = "" } = price ?? {};
  if (!marketCap || majorUnit(currency) === currency) return marketCap || undefined;
  const shares = defaultKeyStatistics?.sharesOutstanding ?? 0;
  const listed = toMajorUnit(regularMarketPrice, currency) * shares;
  return isUnitJump(listed, marketCap) ? listed : marketCap;
}

/** The shares of all classes, counted in shares of this listing. */
function impliedShares(summary: Modules): number | undefined {
  const { regularMarketPrice: price, currency = "" } = summary.price ?? {};
  const marketCap = readMarketCap(summary);
  return price && marketCap && marketCap / toMajorUnit(price, currency);
}

function readAllShares(summary: Modules): number | undefined {
  const { sharesOutstanding: listed, impliedSharesOutstanding: reported } =
    summary.defaultKeyStatistics ?? {};
  const implied = impliedShares(summary);
  if (!listed || !implied || implied / listed < MIN_OTHER_CLASS_FACTOR) return undefined;
  const isCurrent = reported && factorBetween(reported, implied) <= MAX_SHARES_FACTOR;
  return isCurrent ? reported : Math.round(implied);
}

/** The EPS is dropped if it is in another unit than the net income, as pence beside pounds. */
function readEps(summary: Modules): number | undefined {
  const { trailingEps, netIncomeToCommon } = summary.defaultKeyStatistics ?? {};
  const shares = impliedShares(summary);
  const isSameCurrency =
    summary.financialData?.financialCurrency === majorUnit(summary.price?.currency ?? "");
  if (!trailingEps || !netIncomeToCommon || !shares || !isSameCurrency) return trailingEps;
  return isUnitJump(trailingEps * shares, netIncomeToCommon) ? undefined : trailingEps;
}

function readAccounts(summary: Modules): Accounts | undefined {
  const { financialData: data, defaultKeyStatistics: statistics, summaryProfile } = summary;
  if (!data?.financialCurrency || !statistics?.mostRecentQuarter) return undefined;
  return {
    source: "yahoo",
    asOf: dayOf(toTimestamp(statistics.mostRecentQuarter)),
    currency: majorUnit(data.financialCurrency),
    revenue: data.totalRevenue,
    netIncome: statistics.netIncomeToCommon,
    eps: readEps(summary),
    ebitda: data.ebitda,
    debt: data.totalDebt,
    cash: data.totalCash,
    equity: readEquity(summary),
    isBankOrInsurer: BANK_OR_INSURER.test(summaryProfile?.industry ?? ""),
  };
}

/** Yahoo's book value can be that of another class, or of the ordinary share behind an ADR. */
function readEquity(summary: Modules): number | undefined {
  const { defaultKeyStatistics, financialData } = summary;
  const { bookValue, netIncomeToCommon } = defaultKeyStatistics ?? {};
  const shares = impliedShares(summary);
  const returnOnEquity = financialData?.returnOnEquity;
  if (!bookValue || !shares) return undefined;
  const equity = bookValue * shares;
  if (equity < 0) return equity;
  if (!netIncomeToCommon || !returnOnEquity) return undefined;
  const factor = (equity * returnOnEquity) / netIncomeToCommon;
  return factor < MAX_EQUITY_FACTOR && factor > 1 / MAX_EQUITY_FACTOR ? equity : undefined;
}

function readNextEarnings(summary: Modules): KeyStatistics["nextEarnings"] {
  const { calendarEvents, earningsTrend, financialData, price } = summary;
  const {
    earningsDate = [],
    isEarningsDateEstimate,
    earningsAverage,
  } = calendarEvents?.earnings ?? {};
  const [date, latestDate] = earningsDate.flatMap((time) => (time ? dayOf(toTimestamp(time)) : []));
  if (!date) return undefined;
  const currency = financialData?.financialCurrency;
  const epsCurrency =
    earningsTrend?.trend?.[0]?.earningsEstimate?.earningsCurrency ??
    (currency === price?.currency ? currency : undefined);
  return {
    date,
    latestDate,
    isEstimate: isEarningsDateEstimate,
    epsEstimate: earningsAverage,
    epsCurrency: earningsAverage === undefined ? undefined : epsCurrency,
  };
}

function readFund(summary: Modules): KeyStatistics["fund"] {
  const { summaryDetail, fundProfile, defaultKeyStatistics, topHoldings } = summary;
  return {
    netAssets: summaryDetail?.totalAssets,
    // Yahoo writes zero for a cost that it does not know.
    expenseRatio:
      fundProfile?.feesExpensesInvestment?.annualReportExpenseRatio ||
      defaultKeyStatistics?.annualReportExpenseRatio ||
      undefined,
    priceToEarnings: summaryDetail?.trailingPE,
    holdings: (topHoldings?.holdings ?? []).flatMap(({ symbol, holdingName, holdingPercent }) => {
      const weightPercent = holdingPercent && roundDecimals(holdingPercent * 100);
      return weightPercent ? { symbol: symbol || undefined, name: holdingName, weightPercent } : [];
    }),
  };
}

function toTimestamp(epochSeconds: number): string {
  return new Date(epochSeconds * 1000).toISOString().replace(".000", "");
}

import { orToolError, ToolError } from "@org/mcp-shared";
import { dayOf, daysBetween } from "../../market/calendar.ts";
import type { Accounts } from "../../market/key-statistics.ts";
import { roundDecimals, roundSignificant } from "../../market/numbers.ts";
import { UNKNOWN_CURRENCY } from "../../market/prices.ts";
import { isCommonStock } from "../../market/symbols.ts";
import type { Market } from "../../providers/market.ts";
import { loadAccounts } from "./accounts.ts";
import { type Listing, loadListing, priceFigures } from "./listing.ts";
import { listShareCounts, loadMarketCap } from "./market-cap.ts";
import { companyFigures } from "./ratios.ts";
import { FIGURES, type Figure, type Figures, type Valuation, type Withheld } from "./report.ts";

const FUND_TYPES = ["etf", "mutualfund", "moneymarket"];
/** A company that reports every half year has newer accounts than this. */
const MAX_ACCOUNTS_AGE_DAYS = 280;
const NO_RANGE: Withheld = { reason: "No source has a whole year of prices." };

/** What a company or a fund adds to the figures that every symbol has. */
interface Details
  extends Pick<Valuation, "shareCounts" | "trailingYear" | "nextEarnings" | "holdings"> {
  figures: Figures;
  /** The basis of `nextEarnings` or `holdings`, or the reason why it is missing. */
  extras?: Record<string, Omit<Figure, "value"> | Withheld>;
  notes?: string[];
}

export async function loadValuation(
  market: Market,
  symbol: string,
  signal: AbortSignal,
): Promise<Valuation> {
  let listing = await loadListing(market, symbol, signal);
  const { type = "equity" } = listing;
  let details: Details = {
    figures: {},
    notes: [`Only companies and funds have ratios, and this is of the type ${type}.`],
  };
  if (FUND_TYPES.includes(type)) details = fundDetails(listing);
  else if (type === "equity") {
    listing = withAssumedDollars(listing);
    details = await loadCompanyDetails(market, listing, signal);
  }

  const { figures: own, extras, notes = [], ...rest } = details;
  const figures = {
    low52Weeks: NO_RANGE,
    high52Weeks: NO_RANGE,
    ...own,
    ...priceFigures(listing),
    price: listing.price,
  };
  const valuation: Valuation = {
    symbol: listing.symbol,
    name: listing.name,
    type: listing.type,
    currency: listing.currency,
    price: listing.price.value,
    ...rest,
    basis: [],
    withheld: [],
    notes: [...new Set([...listing.notes, ...notes])],
  };
  const explain = (figure: string, outcome: Omit<Figure, "value"> | Withheld): void => {
    if ("reason" in outcome) valuation.withheld.push({ figure, reason: outcome.reason });
    else
      valuation.basis.push({
        figure,
        asOf: outcome.asOf,
        source: outcome.source,
        formula: outcome.formula,
      });
  };
  for (const name of FIGURES) {
    const outcome = figures[name];
    if (outcome) explain(name, outcome);
    if (outcome && "value" in outcome && name !== "price") valuation[name] = round(outcome.value);
  }
  for (const [name, outcome] of Object.entries(extras ?? {})) explain(name, outcome);
  return valuation;
}

/** Files and Alpha Vantage name no currency. A ticker without an exchange's suffix is a US listing. */
function withAssumedDollars(listing: Listing): Listing {
  const { currency, symbol, notes } = listing;
  if (currency !== UNKNOWN_CURRENCY || /[.^=]/.test(symbol)) return listing;
  const note =
    "The source names no currency. The price is taken to be in USD, as this is a US ticker.";
  return { ...listing, currency: "USD", notes: [...notes, note] };
}

async function loadCompanyDetails(
  market: Market,
  listing: Listing,
  signal: AbortSignal,
): Promise<Details> {
  const { price, currency } = listing;
  if (!isCommonStock(listing.symbol)) {
    const reason = "The ticker is that of preferred stock, a warrant, a right or a unit.";
    return { figures: { marketCap: { reason } } };
  }
  if (currency === UNKNOWN_CURRENCY) {
    return {
      figures: {
        marketCap: {
          reason: "The source names no currency for the price, so nothing is set against it.",
        },
      },
    };
  }
  const filedShares = await orToolError(market.shareCount(listing.symbol, signal), signal);
  const marketCap = await loadMarketCap(market, listing, filedShares, signal);
  const isFromFilings = "value" in marketCap && marketCap.isFromFilings;
  const loaded = await loadAccounts(market, listing, isFromFilings, signal);
  const figures = companyFigures(price, marketCap, loaded);
  const accountsDay = loaded.accounts[0]?.asOf ?? price.asOf;
  const age = daysBetween(accountsDay, price.asOf);
  const notes = [...loaded.notes];
  if (age < 0 || age > MAX_ACCOUNTS_AGE_DAYS) {
    notes.push(
      `The price is of ${dayOf(price.asOf)} and the accounts are of ${accountsDay}, so the ratios mix different times.`,
    );
  }
  return {
    figures,
    notes,
    shareCounts: listShareCounts(listing, filedShares, isFromFilings),
    trailingYear: loaded.reported && toTrailingYear(loaded.reported),
    ...earningsDetails(listing),
  };
}

function toTrailingYear({
  currency,
  revenue,
  netIncome,
  asOf,
  source,
}: Accounts): Details["trailingYear"] {
  return { currency, revenue, netIncome, asOf, source };
}

function earningsDetails({ statistics, price }: Listing): Pick<Details, "nextEarnings" | "extras"> {
  if (statistics instanceof ToolError)
    return { extras: { nextEarnings: { reason: statistics.message } } };
  const { nextEarnings, source, quote: { asOf } = price } = statistics;
  if (!nextEarnings || (nextEarnings.latestDate ?? nextEarnings.date) < dayOf(asOf)) {
    return { extras: { nextEarnings: { reason: "No coming date is known." } } };
  }
  return {
    nextEarnings,
    extras: { nextEarnings: { source, asOf, formula: "as reported, with days in UTC" } },
  };
}

function fundDetails({ statistics, price }: Listing): Details {
  if (statistics instanceof ToolError) {
    const missing = { reason: statistics.message };
    return {
      figures: { netAssets: missing, expenseRatioPercent: missing },
      extras: { holdings: missing },
    };
  }
  const { fund, source, quote: { asOf } = price } = statistics;
  const missing = { reason: "The source does not report it." };
  const reported = (value: number | undefined, formula: string): Figure | Withheld =>
    value && value > 0 ? { value, formula, source, asOf } : missing;
  const weight = fund.holdings.reduce((sum, { weightPercent }) => sum + weightPercent, 0);
  return {
    figures: {
      netAssets: reported(
        fund.netAssets,
        "as reported, and perhaps of all the fund's share classes",
      ),
      expenseRatioPercent: reported(
        fund.expenseRatio && fund.expenseRatio * 100,
        "a year's costs / net assets",
      ),
      priceToEarnings: reported(fund.priceToEarnings, "of the holdings, as reported"),
    },
    holdings: weight > 0 ? fund.holdings : undefined,
    extras: {
      holdings: reported(
        weight,
        `the largest ${fund.holdings.length}, ${weight.toFixed(2)}% in all, as last reported`,
      ),
    },
  };
}

/** Amounts are whole, ratios have four decimals, and a very low price keeps its digits. */
function round(value: number): number | undefined {
  if (Math.abs(value) >= 1e6) return Math.round(value);
  return Math.abs(value) < 0.01 ? roundSignificant(value) : roundDecimals(value);
}

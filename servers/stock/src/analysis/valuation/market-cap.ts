// Finds a company's share counts and its market value, and checks that the price fits the count.
import { orToolError, ToolError } from "@org/mcp-shared";
import type { ShareCount } from "../../market/key-statistics.ts";
import { factorBetween, majorUnit, toMajorUnit } from "../../market/numbers.ts";
import type { Market } from "../../providers/market.ts";
import type { Listing } from "./listing.ts";
import type { Figure, ReportedShares, Withheld } from "./report.ts";

/** Classes with the same claim on the profit trade within this factor of each other. */
const MAX_CLASS_FACTOR = 1.25;
/** Insiders can hold most of a company, so the public float confirms only the size of its value. */
const MAX_FLOAT_FACTOR = 4;

export interface MarketCap extends Figure {
  /** Whether the filed figures per share apply to one listed share. */
  isFromFilings: boolean;
}

/** The company's own count comes first. The vendor's value stands in if that count is in doubt. */
export async function loadMarketCap(
  market: Market,
  listing: Listing,
  shares: ShareCount | ToolError,
  signal: AbortSignal,
): Promise<MarketCap | Withheld> {
  const reported = reportedMarketCap(listing);
  if (shares instanceof ToolError) return reported ?? withheld(listing, shares.message);
  const mismatch =
    findMismatch(listing, shares) ?? (await findUnequalClass(market, listing, shares, signal));
  if (mismatch) return reported ?? withheld(listing, mismatch);

  const { price } = listing;
  const ratio = splitRatioSince(listing, shares.filed);
  const value = price.value * shares.count * ratio;
  if (reported && factorBetween(value, reported.value) > MAX_CLASS_FACTOR) return reported;
  const parts = [
    `price × ${shares.count} shares from ${shares.origin}`,
    shares.otherClasses.length > 0 && "with every class at this price",
    ratio !== 1 && `× ${ratio} for splits since`,
    !listing.history && "if there was no split since",
  ];
  const formula = parts.filter(Boolean).join(", ");
  return { value, formula, asOf: shares.asOf, source: shares.source, isFromFilings: true };
}

/** Lists each source's count with what it covers, because the counts of one company can differ widely. */
export function listShareCounts(
  listing: Listing,
  filed: ShareCount | ToolError,
  fitsPrice: boolean,
): ReportedShares[] {
  const { statistics, price } = listing;
  const counts: ReportedShares[] = [];
  if (!(filed instanceof ToolError)) {
    const { count, isForeign, origin, asOf, source } = filed;
    const ratio = splitRatioSince(listing, filed.filed);
    const parts = [
      `${isForeign ? "ordinary" : "common"} shares from ${origin}`,
      ratio !== 1 && `before splits of ${ratio} for 1`,
      !fitsPrice && "which may not be the shares that this price is for",
    ];
    counts.push({ count, covers: parts.filter(Boolean).join(", "), asOf, source });
  }
  if (statistics instanceof ToolError) return counts;
  const { listedShares, allShares, source, quote: { asOf } = price } = statistics;
  if (listedShares)
    counts.push({ count: listedShares, covers: "shares of this listing", asOf, source });
  if (allShares) {
    const covers = "shares of all classes, in units of this listing";
    counts.push({ count: allShares, covers, asOf, source });
  }
  return counts;
}

/** The number of today's shares for each share of the day `since`. */
export function splitRatioSince({ history }: Listing, since: string): number {
  return (history?.events ?? [])
    .filter(({ type, date }) => type === "split" && date > since)
    .reduce((all, { ratio = 1 }) => all * ratio, 1);
}

function reportedMarketCap({ statistics, price, currency }: Listing): MarketCap | undefined {
  if (statistics instanceof ToolError) return undefined;
  const { marketCap, quote, source } = statistics;
  if (!marketCap || !quote || majorUnit(quote.currency) !== currency) return undefined;
  const count = marketCap / toMajorUnit(quote.price, quote.currency);
  return {
    value: price.value * count,
    formula: `price × the ${Math.round(count)} listed shares that the reported value of all classes implies`,
    asOf: quote.asOf,
    source,
    isFromFilings: false,
  };
}

/** Some ADRs file the reports of a US company, and only the public float shows their ratio. */
function findMismatch(
  listing: Listing,
  { count, filed, isForeign, publicFloat }: ShareCount,
): string | undefined {
  const { currency, history } = listing;
  if (isForeign)
    return "A foreign company files its ordinary shares, and not how many of them one listed share (ADR) stands for.";
  if (currency !== "USD")
    return `The price is in ${currency}, so it is not that of the US listing.`;
  const then = publicFloat && history?.bars.find(({ date }) => date === publicFloat.asOf);
  if (!publicFloat || !then) return undefined;
  const value = then.close * count * splitRatioSince(listing, filed);
  if (factorBetween(value, publicFloat.dollars) <= MAX_FLOAT_FACTOR) return undefined;
  return `The filed number of shares does not fit the public float of ${then.date} at that day's price. One listed share may stand for several, as an ADR does.`;
}

async function findUnequalClass(
  market: Market,
  { price }: Listing,
  { otherClasses: [other] }: ShareCount,
  signal: AbortSignal,
): Promise<string | undefined> {
  const quote = other && (await orToolError(market.quote(other, signal), signal));
  if (!quote || quote instanceof ToolError) return undefined;
  if (factorBetween(price.value, quote.price) <= MAX_CLASS_FACTOR) return undefined;
  return `The company files one count for all its shares, but ${other} trades at ${quote.price}.`;
}

function withheld({ statistics }: Listing, reason: string): Withheld {
  return { reason: statistics instanceof ToolError ? `${reason} ${statistics.message}` : reason };
}

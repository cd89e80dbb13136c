import { type Provenance, UNKNOWN_CURRENCY } from "./prices.ts";
import type { Quote } from "./quote.ts";

const MARKET_STATES = {
  pre: "The market has not opened yet.",
  open: "The market is open.",
  post: "The regular session has ended.",
  closed: "The market is closed.",
};

export function titleOf({ symbol, name }: Pick<Provenance, "symbol" | "name">): string {
  return name ? `${name} (${symbol})` : symbol;
}

function unitOf({ type, currency }: Provenance): string {
  if (type === "index") return "points";
  return currency === UNKNOWN_CURRENCY ? "(currency unknown)" : currency;
}

function sourceOf({ source, file, exchange }: Provenance): string {
  return `Source: ${[source, file, exchange].filter(Boolean).join(", ")}.`;
}

/** The first line of a table of prices, where `count` is such as "250 × 1d bars". */
export function headingOf(about: Provenance, count: string): string {
  const prices = about.currency === UNKNOWN_CURRENCY ? "currency unknown" : `in ${unitOf(about)}`;
  const zone = about.timeZone ? `, dates in ${about.timeZone}` : "";
  return `${titleOf(about)}: ${count}, ${prices}${zone}. ${sourceOf(about)}`;
}

/** Lines as one text, without those that are empty or do not apply. */
export function linesOf(...lines: Array<string | false | undefined>): string {
  return lines.filter(Boolean).join("\n");
}

export function signedPercent(percent: number): string {
  return `${percent > 0 ? "+" : ""}${percent.toFixed(2)}%`;
}

export function quoteSentence(quote: Quote): string {
  const { price, asOf, marketState, notes } = quote;
  return [
    `${titleOf(quote)} was at ${price} ${unitOf(quote)} as of ${asOf}${movement(quote)}.`,
    ...(marketState ? [MARKET_STATES[marketState]] : []),
    ...notes,
    sourceOf(quote),
  ].join(" ");
}

function movement({ change, changePercent, previousClose, previousCloseDate }: Quote): string {
  if (change === undefined) return "";
  const percent = changePercent === undefined ? "" : ` (${signedPercent(changePercent)})`;
  const moved = change
    ? `${change > 0 ? "up" : "down"} ${Math.abs(change)}${percent}`
    : "unchanged";
  const day = previousCloseDate ? ` on ${previousCloseDate}` : "";
  return `, ${moved} from the previous close of ${previousClose}${day}`;
}

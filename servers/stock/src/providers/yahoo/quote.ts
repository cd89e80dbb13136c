// Yahoo's quote has fewer figures than its summary, and stands in for a symbol that has no summary.
import * as z from "zod";
import { figure, maybe, seconds, text } from "./schemas.ts";
import type { SessionRequest, YahooSession } from "./session.ts";

const QUOTE_URL = "https://query1.finance.yahoo.com/v7/finance/quote";

const time = maybe(seconds);
const quote = z.object({
  symbol: z.string(),
  longName: text,
  quoteType: text,
  currency: text,
  regularMarketPrice: figure,
  regularMarketTime: time,
  marketCap: figure,
  sharesOutstanding: figure,
  fiftyTwoWeekLow: figure,
  fiftyTwoWeekHigh: figure,
  trailingPE: figure,
  netAssets: figure,
  /** These two are in percent, and the summary's are fractions. */
  dividendYield: figure,
  netExpenseRatio: figure,
  earningsTimestampStart: time,
  earningsTimestampEnd: time,
  isEarningsDateEstimate: maybe(z.boolean()),
});
export type YahooQuote = z.output<typeof quote>;

const quoteReply = z.object({ quoteResponse: z.object({ result: z.array(quote) }) });

/** Yahoo leaves an unknown symbol out of its reply, and gives a delisted one without a price. */
export function fetchQuote(
  session: YahooSession,
  symbol: string,
  request: Pick<SessionRequest, "cacheSeconds" | "signal">,
): Promise<YahooQuote | undefined> {
  // The summary has just accepted the session, so a 401 here must not end it for other symbols.
  const options = { ...request, query: { symbols: symbol }, keepsSession: true };
  return session.request(QUOTE_URL, options, (reply) => {
    if (reply.status === 401 || reply.status === 404) return undefined;
    const quotes = reply.json(quoteReply).quoteResponse.result;
    return quotes.find((found) => found.symbol === symbol && found.regularMarketPrice);
  });
}

import type { Filings, FilingsRequest, Listing, News, Profile } from "../company/records.ts";
import type { Statements, StatementsRequest } from "../company/statements.ts";
import type { LastPrice, Series, SeriesRequest } from "./prices.ts";

export type Question<Request, Answer> = (request: Request, signal: AbortSignal) => Promise<Answer>;

/** A source of data. It has the methods that it can serve, and an unknown symbol is `not_found`. */
export interface Provider {
  readonly name: string;
  /** Whether it holds the user's own data, which is never served stale and never ends a search. */
  readonly isLocal?: boolean;
  /** Whether its statements are the company's own, which makes them the first to be asked for. */
  readonly isOfficial?: boolean;
  /** Whether it allows so few calls that none is spent on a suggestion. */
  readonly isMetered?: boolean;
  lastPrice?: Question<string, LastPrice>;
  /** A window without trading is an empty series, not an error. */
  series?: Question<SeriesRequest, Series>;
  statements?: Question<StatementsRequest, Statements>;
  filings?: Question<FilingsRequest, Filings>;
  news?: Question<string, News>;
  profile?: Question<string, Profile>;
  /** Best first. No match is an empty list. */
  search?: Question<string, Listing[]>;
  /** Its symbols, if they are few enough to list. */
  symbols?(): Promise<string[]>;
}

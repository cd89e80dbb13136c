import type { HttpClient } from "@org/mcp-shared/http";
import type * as z from "zod";
import type { Filings, FilingsRequest, Listing, News, Profile } from "./company.ts";
import type { KeyStatistics, ShareCount } from "./key-statistics.ts";
import type { LastPrice, Series, SeriesRequest } from "./prices.ts";
import type { Statements, StatementsRequest } from "./statements.ts";

export type ProviderMethod<Request, Answer> = (
  request: Request,
  signal: AbortSignal,
) => Promise<Answer>;

/** What a provider's folder exports, and what `providers/registry.ts` lists. */
export interface ProviderDefinition<Options> {
  /** The name in `--providers` and `--provider-url`, and in the `source` of a result. */
  name: string;
  /** What the provider serves. An error uses this list to name a provider that is not in use. */
  methods: ReadonlyArray<keyof Provider>;
  /** The flag or variable without which the provider is not created. */
  setting?: string;
  /** The flags and environment variables that the provider adds to the server. */
  options: { [Name in keyof Options]: z.ZodType<Options[Name]> };
  /** Runs once at start-up. Returns `undefined` if the user has not configured the provider. */
  create: (
    options: Options & { providers: readonly string[] },
    http: HttpClient,
  ) => Provider | undefined | Promise<Provider | undefined>;
}

/**
 * A source of market data. A provider has only the methods that it can serve, and each method
 * throws `not_found` for an unknown symbol.
 */
export interface Provider {
  readonly name: string;
  /**
   * True for the user's own data. Such data is never served stale, and a search goes on past it.
   */
  readonly isLocal?: boolean;
  /**
   * True if the statements are the company's own filings. Such a provider is asked for them first.
   */
  readonly isOfficial?: boolean;
  /** True if the quota is so small that no call may be spent on a completion or a suggestion. */
  readonly isMetered?: boolean;
  lastPrice?: ProviderMethod<string, LastPrice>;
  /** A window without trading is an empty series, not an error. */
  series?: ProviderMethod<SeriesRequest, Series>;
  statements?: ProviderMethod<StatementsRequest, Statements>;
  /** Throws `unsupported` with the reason if the filings give no count for the symbol. */
  shareCount?: ProviderMethod<string, ShareCount>;
  keyStatistics?: ProviderMethod<string, KeyStatistics>;
  filings?: ProviderMethod<FilingsRequest, Filings>;
  news?: ProviderMethod<string, News>;
  profile?: ProviderMethod<string, Profile>;
  /** Returns the best match first, and an empty list if nothing matches. */
  search?: ProviderMethod<string, Listing[]>;
  /** Lists every symbol of a provider that has few symbols. */
  symbols?(): Promise<string[]>;
}

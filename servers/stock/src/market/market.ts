import { orToolError, ToolError } from "@org/mcp-shared";
import type { Filings, FilingsRequest, Listing, News, Profile } from "../company/records.ts";
import type { Statements, StatementsRequest } from "../company/statements.ts";
import { Chain } from "./chain.ts";
import type { LastPrice, Series, SeriesRequest } from "./prices.ts";
import type { Provider } from "./provider.ts";
import { type Quote, toQuote } from "./quote.ts";
import { type Matches, searchProviders } from "./search.ts";
import { withRemarks } from "./sourced.ts";
import { foldSymbol, isSymbol, parseSymbol } from "./symbols.ts";

const PRICE_NEEDS = "yahoo, --csv-dir or ALPHA_VANTAGE_API_KEY";
/** Few tickers have this many letters, so an unknown one is likely to be a company's name. */
const NAME_LIKE = /^\p{L}{5,}$/u;

/** All the providers as one source. The first that can answer does. */
export class Market {
  readonly #providers: readonly Provider[];
  readonly #lastPrices: Chain<string, LastPrice>;
  readonly #series: Chain<SeriesRequest, Series>;
  readonly #statements: Chain<StatementsRequest, Statements>;
  readonly #filings: Chain<FilingsRequest, Filings>;
  readonly #news: Chain<string, News>;
  readonly #profiles: Chain<string, Profile>;

  constructor(providers: readonly Provider[]) {
    const officialFirst = providers.toSorted(
      (a, b) => Number(b.isOfficial ?? false) - Number(a.isOfficial ?? false),
    );
    this.#providers = providers;
    this.#lastPrices = new Chain(providers, (from) => from.lastPrice, PRICE_NEEDS);
    this.#series = new Chain(
      providers,
      (from) => from.series,
      PRICE_NEEDS,
      ({ bars, earlier }) => bars.length + earlier.length,
    );
    this.#statements = new Chain(officialFirst, (from) => from.statements, "edgar or yahoo");
    this.#filings = new Chain(providers, (from) => from.filings, "edgar");
    this.#news = new Chain(providers, (from) => from.news, "yahoo");
    this.#profiles = new Chain(officialFirst, (from) => from.profile, "edgar or yahoo");
  }

  quote(typed: string, signal: AbortSignal): Promise<Quote> {
    return this.#about(typed, signal, async (symbol) => {
      const last = withRemarks(...(await this.#lastPrices.ask(symbol, signal)));
      return toQuote(last.stale ? { ...last, marketState: undefined } : last);
    });
  }

  series(request: SeriesRequest, signal: AbortSignal): Promise<Series> {
    return this.#about(request.symbol, signal, async (symbol) => {
      const [series, remarks] = await this.#series.ask({ ...request, symbol }, signal);
      return { ...series, about: withRemarks(series.about, remarks) };
    });
  }

  statements(request: StatementsRequest, signal: AbortSignal): Promise<Statements> {
    return this.#about(request.symbol, signal, async (symbol) =>
      withRemarks(...(await this.#statements.ask({ ...request, symbol }, signal))),
    );
  }

  filings(request: FilingsRequest, signal: AbortSignal): Promise<Filings> {
    return this.#about(request.symbol, signal, async (symbol) =>
      withRemarks(...(await this.#filings.ask({ ...request, symbol }, signal))),
    );
  }

  async news(typed: string, signal: AbortSignal): Promise<News> {
    return withRemarks(...(await this.#news.ask(parseSymbol(typed), signal)));
  }

  async profile(typed: string, signal: AbortSignal): Promise<Profile> {
    return withRemarks(...(await this.#profiles.ask(parseSymbol(typed), signal)));
  }

  search(query: string, signal: AbortSignal): Promise<Matches> {
    return searchProviders(this.#providers, query, signal);
  }

  /** The symbols of the user's own files. A folder that cannot be listed says why when it is asked. */
  async symbols(): Promise<string[]> {
    const lists = await Promise.allSettled(this.#providers.map(async (from) => from.symbols?.()));
    return lists.flatMap((list) => (list.status === "fulfilled" && list.value) || []);
  }

  /** The user's own symbols, and those that the providers without a small quota find for `typed`. */
  async suggest(typed: string, signal: AbortSignal): Promise<string[]> {
    const found = isSymbol(foldSymbol(typed)) ? await this.#casualSearch(typed, signal) : [];
    return [...new Set([...(await this.symbols()), ...found.map(({ symbol }) => symbol)])];
  }

  /** A search that nobody asked for, so it spends no quota and its failure is no match. */
  async #casualSearch(query: string, signal: AbortSignal): Promise<Listing[]> {
    const unmetered = this.#providers.filter(({ isMetered }) => !isMetered);
    const matches = await orToolError(searchProviders(unmetered, query, signal), signal);
    return matches instanceof ToolError ? [] : matches.results;
  }

  /** Checks the symbol. If it turns out to be a name, the error gives the ticker, but never uses it. */
  async #about<Answer>(
    typed: string,
    signal: AbortSignal,
    ask: (symbol: string) => Promise<Answer>,
  ): Promise<Answer> {
    const symbol = parseSymbol(typed);
    const answer = await orToolError(ask(symbol), signal);
    if (!(answer instanceof ToolError)) return answer;
    if (answer.code !== "not_found" || !NAME_LIKE.test(symbol)) throw answer;
    const [best] = await this.#casualSearch(symbol, signal);
    if (!best?.name || best.symbol === symbol) throw answer;
    throw new ToolError(answer.code, answer.message, {
      hint: `Did you mean ${best.symbol} (${best.name})?`,
      details: answer.details,
    });
  }
}

import { firstSuccess } from "@org/mcp-shared/http";
import type { PriceProvider, Series, SeriesRequest } from "./provider.ts";
import { type Quote, toQuote } from "./quote.ts";
import { parseSymbol } from "./symbols.ts";

/** All the providers as one source. The first that can answer does. */
export class Market {
  readonly #providers: readonly PriceProvider[];

  constructor(providers: readonly PriceProvider[]) {
    this.#providers = providers;
  }

  async quote(typed: string, signal: AbortSignal): Promise<Quote> {
    const symbol = parseSymbol(typed);
    const [last, failures] = await this.#ask(signal, (from) => from.lastPrice(symbol, signal));
    return toQuote({ ...last, notes: [...last.notes, ...failures] });
  }

  async series(request: SeriesRequest, signal: AbortSignal): Promise<Series> {
    const checked = { ...request, symbol: parseSymbol(request.symbol) };
    const [series, failures] = await this.#ask(signal, (from) => from.series(checked, signal));
    return { ...series, about: { ...series.about, notes: [...series.about.notes, ...failures] } };
  }

  /** The symbols worth suggesting. A provider that cannot list its own says why when it is asked. */
  async symbols(): Promise<string[]> {
    const lists = await Promise.allSettled(this.#providers.map(async (from) => from.symbols?.()));
    return lists.flatMap((list) => (list.status === "fulfilled" && list.value) || []);
  }

  /** Also tells why earlier providers failed, so that a broken file is never passed over unseen. */
  #ask<Answer>(
    signal: AbortSignal,
    question: (provider: PriceProvider) => Promise<Answer>,
  ): Promise<[Answer, string[]]> {
    return firstSuccess(this.#providers, signal, async (provider, earlier) => [
      await question(provider),
      earlier
        .filter(({ error }) => error.code !== "not_found")
        .map(({ provider, error }) => `The ${provider} provider was passed over. ${error.message}`),
    ]);
  }
}

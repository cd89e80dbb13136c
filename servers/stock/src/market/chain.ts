import { ToolError } from "@org/mcp-shared";
import { firstSuccess } from "@org/mcp-shared/http";
import { LRUCache } from "lru-cache";
import type { Provider, Question } from "./provider.ts";
import type { Remarks } from "./sourced.ts";

const MAX_STALE_MS = 24 * 3_600_000;
const MAX_ANSWERS = 200;
const MAX_ROWS = 100_000;

/** One kind of question, put to each provider in turn. If all are down, the last answer is stale. */
export class Chain<Request, Answer> {
  readonly #links: Array<{ name: string; isLocal?: boolean; ask: Question<Request, Answer> }>;
  readonly #needs: string;
  /** Not a cache: it saves no request, and is read only after all of them have failed. */
  readonly #lastAnswers: LRUCache<string, { answer: Answer; at: number }>;

  /** `question` is a provider's way to answer, `needs` what to set up if none has one. */
  constructor(
    providers: readonly Provider[],
    question: (provider: Provider) => Question<Request, Answer> | undefined,
    needs: string,
    rowsIn?: (answer: Answer) => number,
  ) {
    this.#links = providers.flatMap((provider) => {
      const ask = question(provider)?.bind(provider);
      return ask ? { name: provider.name, isLocal: provider.isLocal, ask } : [];
    });
    this.#needs = needs;
    this.#lastAnswers = new LRUCache({
      max: MAX_ANSWERS,
      maxSize: MAX_ROWS,
      sizeCalculation: ({ answer }): number => rowsIn?.(answer) || 1,
      ttl: MAX_STALE_MS,
    });
  }

  async ask(request: Request, signal: AbortSignal): Promise<[Answer, Remarks]> {
    if (this.#links.length === 0) throw noProvider(this.#needs);
    const key = JSON.stringify(request);
    try {
      return await firstSuccess(this.#links, signal, async ({ ask, isLocal }, earlier) => {
        const answer = await ask(request, signal);
        if (isLocal) this.#lastAnswers.delete(key);
        else this.#lastAnswers.set(key, { answer, at: Date.now() });
        return [answer, { notes: passedOver(earlier) }];
      });
    } catch (error) {
      signal.throwIfAborted();
      const last = this.#lastAnswers.get(key);
      if (!last || !(error instanceof ToolError) || !error.retryable) throw error;
      const ageSeconds = Math.round((Date.now() - last.at) / 1000);
      const note = `Stale: this answer was last given ${ageSeconds} s ago, and no provider can renew it. ${error.message}`;
      return [last.answer, { stale: true, ageSeconds, notes: [note] }];
    }
  }
}

export function noProvider(needs: string): ToolError {
  return new ToolError("not_configured", `No provider can answer this. It needs ${needs}.`, {
    hint: "Ask the user to check --providers and the server's environment.",
  });
}

/** Why earlier providers failed, so that a broken file or a missing setting is never unseen. */
export function passedOver(
  failures: ReadonlyArray<{ provider: string; error: ToolError }>,
): string[] {
  return failures
    .filter(({ error }) => error.code !== "not_found")
    .map(({ provider, error }) => `The ${provider} provider was passed over. ${error.message}`);
}

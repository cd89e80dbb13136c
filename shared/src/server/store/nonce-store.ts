import { ToolError } from "../../util/errors.ts";
import type { SharedStore } from "../../util/shared-store.ts";

export const LIFETIME_SECONDS = 600;
/** Entries are kept slightly longer than a `requestState` token is valid. */
const TTL_MS = (LIFETIME_SECONDS + 2) * 1000;

/**
 * Remembers what a server needs between a question and its answer, so that an answer is used only
 * once.
 */
export interface NonceStore {
  issue(nonce: string): Promise<void>;
  /** Returns `true` the first time that it is called with a nonce, and `false` after that. */
  spend(nonce: string): Promise<boolean>;
  /**
   * Stores the question that a call now shows, or none, and returns the question that it showed
   * before.
   */
  swapShown(call: string, question: string | undefined): Promise<string | undefined>;
}

export function memoryNonceStore(): NonceStore {
  /** The map is in order of insertion, so the expired entries are at its start. */
  const entries = new Map<string, { value: string; expiry: number }>();
  const swap = (key: string, value: string | undefined): string | undefined => {
    for (const [old, { expiry }] of entries) {
      if (expiry > Date.now()) break;
      entries.delete(old);
    }
    const earlier = entries.get(key)?.value;
    entries.delete(key);
    if (value !== undefined) entries.set(key, { value, expiry: Date.now() + TTL_MS });
    return earlier;
  };
  return {
    issue: () => Promise.resolve(),
    spend: async (nonce) => swap(nonce, "spent") === undefined,
    swapShown: async (call, question) => swap(call, question),
  };
}

/**
 * Stores the unused nonces and not the used ones, so that a Redis that loses its data allows no
 * replay.
 */
export function sharedNonceStore(store: SharedStore): NonceStore {
  return {
    issue: (nonce) => store.set(`open ${nonce}`, "", TTL_MS).catch(failClosed),
    spend: (nonce) => store.remove(`open ${nonce}`).catch(failClosed),
    async swapShown(call, question): Promise<string | undefined> {
      const key = `shown ${call}`;
      const earlier = await store.get(key).catch(failClosed);
      const update = question === undefined ? store.remove(key) : store.set(key, question, TTL_MS);
      await update.catch(failClosed);
      return earlier?.toString();
    },
  };
}

function failClosed(): never {
  throw new ToolError(
    "upstream_unavailable",
    "Redis cannot be reached, so no confirmation can be recorded or checked. Nothing was done.",
    { hint: "Call again later, and tell the user if it persists." },
  );
}

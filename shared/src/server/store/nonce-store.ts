import { ToolError } from "../../util/errors.ts";
import type { SharedStore } from "../../util/shared-store.ts";

export const LIFETIME_SECONDS = 600;
/** A little longer than a token can be valid. */
const KEPT_MS = (LIFETIME_SECONDS + 2) * 1000;

/** What a server has to remember between a question and its answer. */
export interface Ledger {
  issue(nonce: string): Promise<void>;
  /** True once for each nonce. */
  spend(nonce: string): Promise<boolean>;
  /** Notes the question that a call is showing, or none, and returns the one that it showed before. */
  swapShown(call: string, question: string | undefined): Promise<string | undefined>;
}

export function memoryLedger(): Ledger {
  /** Oldest first. */
  const entries = new Map<string, { value: string; expiry: number }>();
  const swap = (key: string, value: string | undefined): string | undefined => {
    for (const [old, { expiry }] of entries) {
      if (expiry > Date.now()) break;
      entries.delete(old);
    }
    const earlier = entries.get(key)?.value;
    entries.delete(key);
    if (value !== undefined) entries.set(key, { value, expiry: Date.now() + KEPT_MS });
    return earlier;
  };
  return {
    issue: () => Promise.resolve(),
    spend: async (nonce) => swap(nonce, "spent") === undefined,
    swapShown: async (call, question) => swap(call, question),
  };
}

/** It lists the open nonces and not the spent ones, so a store that loses its data allows no replay. */
export function sharedLedger(store: SharedStore): Ledger {
  return {
    issue: (nonce) => store.set(`open ${nonce}`, "", KEPT_MS).catch(failClosed),
    spend: (nonce) => store.remove(`open ${nonce}`).catch(failClosed),
    async swapShown(call, question): Promise<string | undefined> {
      const key = `shown ${call}`;
      const earlier = await store.get(key).catch(failClosed);
      await (question === undefined ? store.remove(key) : store.set(key, question, KEPT_MS)).catch(
        failClosed,
      );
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

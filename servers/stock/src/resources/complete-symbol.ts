import type { Completer } from "@org/mcp-shared";
import type { Services } from "../setup/services.ts";

/** Completes a symbol, or the last symbol in a list. */
export const completeSymbol: Completer<Services> = async (typed, { market, signal }) => {
  const last = typed.split(/[,\s]/).at(-1) ?? "";
  const prefix = typed.slice(0, typed.length - last.length);
  return (await market.suggest(last, signal)).map((symbol) => prefix + symbol);
};

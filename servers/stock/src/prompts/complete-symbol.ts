import type { Completer } from "@org/mcp-shared";
import type { Services } from "../services.ts";

/** Completes the last symbol of a list, or the only one. */
export const completeSymbol: Completer<Services> = async (typed, { market, signal }) => {
  const last = typed.split(/[,\s]/).at(-1) ?? "";
  const done = typed.slice(0, typed.length - last.length);
  return (await market.suggest(last, signal)).map((symbol) => done + symbol);
};

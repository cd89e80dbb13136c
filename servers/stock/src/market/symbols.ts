import { ToolError } from "@org/mcp-shared";
import { sliceText } from "@org/mcp-shared/text";

const MAX_LENGTH = 40;
const SYMBOL = /^[\p{L}\p{N}^][\p{L}\p{N}^=.&_-]*$/u;
/** No exchange has the suffix A, B or C, so these are share classes, unlike the L of `VOD.L`. */
const SHARE_CLASS = /^([A-Z]+)[./]([ABC])(?=$|\.)/;

/** The one spelling of a symbol: `brk.b` and `BRK/B` are both `BRK-B`. */
export function foldSymbol(text: string): string {
  return text.trim().toUpperCase().replace(/^\$/, "").replace(SHARE_CLASS, "$1-$2");
}

export function isSymbol(folded: string): boolean {
  return folded.length <= MAX_LENGTH && SYMBOL.test(folded);
}

export function parseSymbol(text: string): string {
  const symbol = foldSymbol(text);
  if (isSymbol(symbol)) return symbol;
  const reason = symbol.length > MAX_LENGTH ? `: it has over ${MAX_LENGTH} characters` : "";
  throw new ToolError(
    "invalid_arguments",
    `${JSON.stringify(sliceText(text, 60))} is not a symbol${reason}.`,
    {
      hint: "Give a ticker such as NVDA, BRK-B, VOD.L, ^GSPC, EURUSD=X or BTC-USD. search_symbols finds one by name.",
    },
  );
}

/** The folded symbols of a list. Models also send "AAPL, MSFT" as one item. */
export function splitSymbols(items: readonly string[]): string[] {
  return items.flatMap((item) => item.split(",").map(foldSymbol)).filter(Boolean);
}

/** A search as the providers need it: a share class in its one spelling, and a name as it is. */
export function foldQuery(query: string): string {
  return /^\$?[a-z]+[./][abc]$/i.test(query) ? foldSymbol(query) : query;
}

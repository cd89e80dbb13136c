import { foldSymbol } from "../market/symbols.ts";
import { unknownSymbol } from "./api.ts";

/** Each exchange's suffix here and at Alpha Vantage. */
const SUFFIXES = [
  [".L", ".LON"],
  [".TO", ".TRT"],
  [".V", ".TRV"],
  [".DE", ".DEX"],
  [".BO", ".BSE"],
  [".SS", ".SHH"],
  [".SZ", ".SHZ"],
] as const;

/** Indices, currencies, futures and crypto are refused here, which spares the day's few calls. */
export function toAlphaVantage(symbol: string): string {
  if (/[=^]|-[A-Z]{3}$/.test(symbol)) throw unknownSymbol(symbol);
  const [ours, theirs] = SUFFIXES.find(([suffix]) => symbol.endsWith(suffix)) ?? [];
  return ours ? symbol.slice(0, -ours.length) + theirs : symbol;
}

export function fromAlphaVantage(symbol: string): string {
  const [ours, theirs] = SUFFIXES.find(([, suffix]) => symbol.endsWith(suffix)) ?? [];
  return foldSymbol(theirs ? symbol.slice(0, -theirs.length) + ours : symbol);
}

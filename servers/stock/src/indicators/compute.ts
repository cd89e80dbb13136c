import type { Bar } from "../market/prices.ts";
import {
  adx,
  atr,
  bollinger,
  type Candle,
  ema,
  type Line,
  macd,
  obv,
  rsi,
  sma,
  stochastic,
} from "./formulas.ts";
import type { Spec } from "./spec.ts";

/** An indicator's lines over `bars`, or else what it needs and no bar has. */
export function compute({ name, parameters }: Spec, bars: readonly Bar[]): Line[] | string {
  const [first = 0, second = 0, third = 0] = parameters;
  const closes = bars.map(({ close }) => close);
  const onCandles = (formula: (candles: Candle[]) => Line[]): Line[] | string => {
    const candles = bars.map(({ high, low, close }) =>
      high === undefined || low === undefined ? undefined : { high, low, close },
    );
    return onKnown(candles, formula) ?? "a high and a low";
  };
  switch (name) {
    case "sma":
      return [sma(closes, first)];
    case "ema":
      return [ema(closes, first)];
    case "rsi":
      return [rsi(closes, first)];
    case "macd":
      return macd(closes, first, second, third);
    case "bollinger":
      return bollinger(closes, first, second);
    case "atr":
      return onCandles((candles) => [atr(candles, first)]);
    case "adx":
      return onCandles((candles) => [adx(candles, first)]);
    case "stochastic":
      return onCandles((candles) => stochastic(candles, first, second, third));
    case "obv": {
      const trades = bars.map(({ close, volume }) =>
        volume === undefined ? undefined : { close, volume },
      );
      return onKnown(trades, (known) => [obv(known)]) ?? "a volume";
    }
  }
}

/** Runs `formula` over the inputs that exist, and leaves the other bars without a value. */
function onKnown<Input>(
  inputs: ReadonlyArray<Input | undefined>,
  formula: (known: Input[]) => Line[],
): Line[] | undefined {
  const known = inputs.filter((input) => input !== undefined);
  if (known.length === 0) return undefined;
  return formula(known).map((line) => {
    const values = line.values();
    return inputs.map((input) => (input === undefined ? undefined : values.next().value));
  });
}

// The indicators follow TA-Lib's conventions, and use trading-signals where it agrees. Four are
// built here, because in trading-signals the EMA and the ATR start from other values, the ADX
// counts an equal move in both directions, and the OBV skips the first bar.
import { BollingerBands, EMA, RSI, SMA, StochasticOscillator, TR, WSMA } from "trading-signals";
import type { Bar } from "../../market/prices.ts";
import type { IndicatorSpec } from "./spec.ts";

/** One value for each bar. The value is `undefined`, not zero, until there are enough bars. */
export type Line = Array<number | undefined>;

export interface Candle {
  high: number;
  low: number;
  close: number;
}

/**
 * Computes an indicator's lines. If no bar has the input that it needs, returns the input's name.
 */
export function compute(
  { name, parameters }: IndicatorSpec,
  bars: readonly Bar[],
): Line[] | string {
  const [first = 0, second = 0, third = 0] = parameters;
  const closes = bars.map(({ close }) => close);
  const overCandles = (formula: (candles: Candle[]) => Line[]): Line[] | string => {
    const candles = bars.map(({ high, low, close }) =>
      high === undefined || low === undefined ? undefined : { high, low, close },
    );
    return overKnownInputs(candles, formula) ?? "a high and a low";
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
      return overCandles((candles) => [atr(candles, first)]);
    case "adx":
      return overCandles((candles) => [adx(candles, first)]);
    case "stochastic":
      return overCandles((candles) => stochastic(candles, first, second, third));
    case "obv": {
      const trades = bars.map(({ close, volume }) =>
        volume === undefined ? undefined : { close, volume },
      );
      return overKnownInputs(trades, (known) => [obv(known)]) ?? "a volume";
    }
  }
}

/** Runs `formula` over the inputs that exist. A bar without an input gets no value. */
function overKnownInputs<Input>(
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

function sma(values: Line, period: number): Line {
  return feed(new SMA(period), values);
}

/** Starts from the mean of the first `period` values. */
function ema(values: Line, period: number): Line {
  const seed = new SMA(period);
  const average = new EMA(period);
  return values.map((value) => {
    if (value === undefined) return undefined;
    const input = seed.isStable ? value : seed.add(value);
    return input === null ? undefined : (average.add(input) ?? undefined);
  });
}

function rsi(closes: number[], period: number): Line {
  const firstMove = closes.findIndex((close) => close !== closes[0]);
  // Before the first price move the RSI is 0 / 0, which the library reports as 100.
  return feed(new RSI(period), closes).map((value, index) =>
    firstMove >= 0 && index >= firstMove ? value : undefined,
  );
}

function macd(closes: number[], fast: number, slow: number, smoothing: number): Line[] {
  const subtract = (a: number, b: number): number => a - b;
  const line = combine(ema(closes, fast), ema(closes, slow), subtract);
  const signal = ema(line, smoothing);
  return [line, signal, combine(line, signal, subtract)];
}

function bollinger(closes: number[], period: number, deviations: number): Line[] {
  const bands = feed(new BollingerBands(period, deviations), closes);
  return (["middle", "upper", "lower"] as const).map((name) => bands.map((band) => band?.[name]));
}

/** The first bar has no close before it, and so no true range. */
function atr(candles: Candle[], period: number): Line {
  return feed(new WSMA(period), feed(new TR(), candles).fill(undefined, 0, 1));
}

function adx(candles: Candle[], period: number): Line {
  const moves = (direction: 1 | -1): Line =>
    candles.map((candle, index) => {
      const before = candles[index - 1];
      // Wilder's first sum has one move fewer than the period, so the first bar counts as no move.
      if (!before) return 0;
      const up = candle.high - before.high;
      const down = before.low - candle.low;
      const move = direction > 0 ? up : down;
      const opposite = direction > 0 ? down : up;
      return move > opposite && move > 0 ? move : 0;
    });
  const directionalIndex = combine(
    feed(new WSMA(period), moves(1)),
    feed(new WSMA(period), moves(-1)),
    (up, down) => (up + down > 0 ? (100 * Math.abs(up - down)) / (up + down) : 0),
  );
  return feed(new WSMA(period), directionalIndex.fill(undefined, 0, period));
}

function stochastic(
  candles: Candle[],
  kPeriod: number,
  kSlowingPeriod: number,
  dPeriod: number,
): Line[] {
  const values = feed(new StochasticOscillator({ kPeriod, kSlowingPeriod, dPeriod }), candles);
  return [values.map((value) => value?.stochK), values.map((value) => value?.stochD)];
}

function obv(trades: Array<{ close: number; volume: number }>): Line {
  let total = 0;
  return trades.map(({ close, volume }, index) => {
    const before = trades[index - 1];
    total += (before ? Math.sign(close - before.close) : 1) * volume;
    return total;
  });
}

function feed<Input, Output>(
  indicator: { add(input: Input): Output | null },
  inputs: ReadonlyArray<Input | undefined>,
): Array<Output | undefined> {
  return inputs.map((input) =>
    input === undefined ? undefined : (indicator.add(input) ?? undefined),
  );
}

function combine(first: Line, second: Line, operation: (a: number, b: number) => number): Line {
  return first.map((a, index) => {
    const b = second[index];
    return a === undefined || b === undefined ? undefined : operation(a, b);
  });
}

// TA-Lib's conventions, built on trading-signals. Its own EMA and ATR start from other values, its
// ADX counts equal moves both ways, and its OBV skips the first bar, so those are put together here.
import { BollingerBands, EMA, RSI, SMA, StochasticOscillator, TR, WSMA } from "trading-signals";

/** One value for each bar. Before an indicator has enough bars it has none, which is not zero. */
export type Line = Array<number | undefined>;

export interface Candle {
  high: number;
  low: number;
  close: number;
}

export function sma(values: Line, period: number): Line {
  return feed(new SMA(period), values);
}

/** Starts from the mean of the first `period` values. */
export function ema(values: Line, period: number): Line {
  const [seed, average] = [new SMA(period), new EMA(period)];
  return values.map((value) => {
    if (value === undefined) return undefined;
    const input = seed.isStable ? value : seed.add(value);
    return input === null ? undefined : (average.add(input) ?? undefined);
  });
}

export function rsi(closes: number[], period: number): Line {
  const firstMove = closes.findIndex((close) => close !== closes[0]);
  // Without any move it is 0 / 0, which the library calls 100.
  return feed(new RSI(period), closes).map((value, index) =>
    firstMove >= 0 && index >= firstMove ? value : undefined,
  );
}

export function macd(closes: number[], fast: number, slow: number, smoothing: number): Line[] {
  const gap = (a: number, b: number): number => a - b;
  const line = combine(ema(closes, fast), ema(closes, slow), gap);
  const signal = ema(line, smoothing);
  return [line, signal, combine(line, signal, gap)];
}

export function bollinger(closes: number[], period: number, deviations: number): Line[] {
  const bands = feed(new BollingerBands(period, deviations), closes);
  return (["middle", "upper", "lower"] as const).map((name) => bands.map((band) => band?.[name]));
}

/** The first bar has no close before it, and so no true range. */
export function atr(candles: Candle[], period: number): Line {
  return feed(new WSMA(period), feed(new TR(), candles).fill(undefined, 0, 1));
}

export function adx(candles: Candle[], period: number): Line {
  const moves = (direction: 1 | -1): Line =>
    candles.map((candle, index) => {
      const before = candles[index - 1];
      // Wilder's first sum has one move too few, as if the first bar had not moved.
      if (!before) return 0;
      const [up, down] = [candle.high - before.high, before.low - candle.low];
      const [own, other] = direction > 0 ? [up, down] : [down, up];
      return own > other && own > 0 ? own : 0;
    });
  const spread = combine(
    feed(new WSMA(period), moves(1)),
    feed(new WSMA(period), moves(-1)),
    (up, down) => (up + down > 0 ? (100 * Math.abs(up - down)) / (up + down) : 0),
  );
  return feed(new WSMA(period), spread.fill(undefined, 0, period));
}

export function stochastic(
  candles: Candle[],
  kPeriod: number,
  kSlowingPeriod: number,
  dPeriod: number,
): Line[] {
  const values = feed(new StochasticOscillator({ kPeriod, kSlowingPeriod, dPeriod }), candles);
  return [values.map((value) => value?.stochK), values.map((value) => value?.stochD)];
}

export function obv(trades: Array<{ close: number; volume: number }>): Line {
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

import { ToolError } from "@org/mcp-shared";
import { sliceText } from "@org/mcp-shared/text";

const MAX_PERIOD = 500;
/**
 * After this many periods, the start value affects Wilder's smoothing by about one part in 10^9.
 */
const WILDER_WARM_UP = 25;
/** In an EMA, the effect of the start value fades twice as fast. */
const EMA_WARM_UP = 10;

/** No indicator needs a longer warm-up than this. */
export const MAX_WARM_UP_BARS = MAX_PERIOD * WILDER_WARM_UP;

interface Kind {
  defaults: number[];
  /** The names of the indicator's lines after the first line. */
  extraLines?: string[];
  /** The warm-up that the indicator needs, as a multiple of its longest period. */
  warmUpFactor: number;
}

const KINDS = {
  sma: { defaults: [20], warmUpFactor: 1 },
  ema: { defaults: [20], warmUpFactor: EMA_WARM_UP },
  rsi: { defaults: [14], warmUpFactor: WILDER_WARM_UP },
  macd: { defaults: [12, 26, 9], extraLines: ["signal", "histogram"], warmUpFactor: EMA_WARM_UP },
  bollinger: { defaults: [20, 2], extraLines: ["upper", "lower"], warmUpFactor: 1 },
  atr: { defaults: [14], warmUpFactor: WILDER_WARM_UP },
  adx: { defaults: [14], warmUpFactor: WILDER_WARM_UP },
  stochastic: { defaults: [14, 3, 3], extraLines: ["d"], warmUpFactor: 2 },
  obv: { defaults: [], warmUpFactor: 0 },
} satisfies Record<string, Kind>;
export type IndicatorName = keyof typeof KINDS;

const ALIASES = new Map([
  ["ma", "sma"],
  ["bb", "bollinger"],
  ["bbands", "bollinger"],
  ["stoch", "stochastic"],
]);

export const INDICATOR_FORMS = Object.entries(KINDS)
  .map(([name, { defaults }]) => [name, ...defaults].join(":"))
  .join(", ");

export interface IndicatorSpec {
  name: IndicatorName;
  parameters: number[];
  /**
   * The names of the lines in a result: first the name that the caller used, then `macd.signal`
   * etc.
   */
  keys: string[];
  warmUpBars: number;
}

/** Reads `rsi`, `sma:200` or `macd:12:26:9`, and also `SMA200` and `macd(12,26,9)`. */
export function parseSpec(text: string): IndicatorSpec {
  const invalid = (reason: string): ToolError =>
    new ToolError("invalid_arguments", `${JSON.stringify(sliceText(text, 60))} ${reason}.`, {
      hint: `The indicators, with their defaults, are: ${INDICATOR_FORMS}.`,
    });
  const [, givenName = "", rest = ""] =
    /^([a-z]+)([\d.:,/_()\s]*)$/.exec(text.trim().toLowerCase()) ?? [];
  const name = ALIASES.get(givenName) ?? givenName;
  if (!isName(name)) throw invalid("is not an indicator");
  const { defaults, extraLines = [], warmUpFactor }: Kind = KINDS[name];
  const given = (rest.match(/[\d.]+/g) ?? []).map(Number);
  if (given.length > defaults.length) throw invalid("has too many numbers");

  const parameters = defaults.map((fallback, index) => given[index] ?? fallback);
  const [first = 0, second = 0] = parameters;
  const periods = name === "bollinger" ? [first] : parameters;
  const isPeriod = (period: number): boolean =>
    Number.isInteger(period) && period >= 1 && period <= MAX_PERIOD;
  if (!periods.every(isPeriod) || first === 1) {
    throw invalid(`needs whole periods of at most ${MAX_PERIOD}, the first at least 2`);
  }
  if (name === "bollinger" && !(second > 0 && second <= 10)) {
    throw invalid("needs a width above 0, up to 10");
  }
  if (name === "macd" && first >= second) throw invalid("needs its fast period below its slow one");

  const key = [givenName, ...given].join(":");
  return {
    name,
    parameters,
    keys: [key, ...extraLines.map((line) => `${key}.${line}`)],
    warmUpBars: warmUpFactor * Math.max(0, ...periods),
  };
}

function isName(name: string): name is IndicatorName {
  return Object.hasOwn(KINDS, name);
}

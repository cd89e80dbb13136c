import { ToolError } from "@org/mcp-shared";
import { sliceText } from "@org/mcp-shared/text";

const MAX_PERIOD = 500;
/** After this many periods, Wilder's smoothing has forgotten its start to about one part in 10^9. */
const WILDER = 25;
/** An EMA forgets twice as fast. */
const EXPONENTIAL = 10;

/** No indicator remembers more bars than this. */
export const MAX_WARM_UP_BARS = MAX_PERIOD * WILDER;

interface Kind {
  defaults: number[];
  /** The names of its lines after the first. */
  extraLines?: string[];
  /** The bars that it needs before the window, for each bar of its periods. */
  memory: number;
}

const KINDS = {
  sma: { defaults: [20], memory: 1 },
  ema: { defaults: [20], memory: EXPONENTIAL },
  rsi: { defaults: [14], memory: WILDER },
  macd: { defaults: [12, 26, 9], extraLines: ["signal", "histogram"], memory: EXPONENTIAL },
  bollinger: { defaults: [20, 2], extraLines: ["upper", "lower"], memory: 1 },
  atr: { defaults: [14], memory: WILDER },
  adx: { defaults: [14], memory: WILDER },
  stochastic: { defaults: [14, 3, 3], extraLines: ["d"], memory: 2 },
  obv: { defaults: [], memory: 0 },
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

export interface Spec {
  name: IndicatorName;
  parameters: number[];
  /** The names of its lines in a result: as it was asked for, then such as `macd.signal`. */
  keys: string[];
  warmUpBars: number;
}

/** Reads `rsi`, `sma:200` or `macd:12:26:9`, and also `SMA200` and `macd(12,26,9)`. */
export function parseSpec(text: string): Spec {
  const refuse = (fault: string): ToolError =>
    new ToolError("invalid_arguments", `${JSON.stringify(sliceText(text, 60))} ${fault}.`, {
      hint: `The indicators, with their defaults, are: ${INDICATOR_FORMS}.`,
    });
  const [, typed = "", rest = ""] =
    /^([a-z]+)([\d.:,/_()\s]*)$/.exec(text.trim().toLowerCase()) ?? [];
  const name = ALIASES.get(typed) ?? typed;
  if (!isName(name)) throw refuse("is not an indicator");
  const { defaults, extraLines = [], memory }: Kind = KINDS[name];
  const given = (rest.match(/[\d.]+/g) ?? []).map(Number);
  if (given.length > defaults.length) throw refuse("has too many numbers");

  const parameters = defaults.map((fallback, index) => given[index] ?? fallback);
  const [first = 0, second = 0] = parameters;
  const periods = name === "bollinger" ? [first] : parameters;
  const isPeriod = (period: number): boolean =>
    Number.isInteger(period) && period >= 1 && period <= MAX_PERIOD;
  if (!periods.every(isPeriod) || first === 1) {
    throw refuse(`needs whole periods of at most ${MAX_PERIOD}, the first at least 2`);
  }
  if (name === "bollinger" && !(second > 0 && second <= 10)) {
    throw refuse("needs a width above 0, up to 10");
  }
  if (name === "macd" && first >= second) throw refuse("needs its fast period below its slow one");

  const key = [typed, ...given].join(":");
  return {
    name,
    parameters,
    keys: [key, ...extraLines.map((line) => `${key}.${line}`)],
    warmUpBars: memory * Math.max(0, ...periods),
  };
}

function isName(name: string): name is IndicatorName {
  return Object.hasOwn(KINDS, name);
}

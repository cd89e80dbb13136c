import { expect, test } from "vitest";
import { loadIndicators } from "./load.ts";
import { parseSpec } from "./spec.ts";

const bar = { date: "2024-01-16", close: 5, volume: 1 };
const series = {
  provenance: { symbol: "A", currency: "USD", source: "csv", notes: [] },
  interval: "1d",
  earlierBars: Array(50_000).fill(bar),
  bars: [bar],
  gaps: [],
  events: [],
};
const load = (signal) =>
  loadIndicators({ series: async () => series }, { interval: "1d" }, [parseSpec("sma")], signal);

test("uses no more bars before the window than the longest warm-up", async () => {
  const { earlierBars, lines } = await load(new AbortController().signal);
  expect([earlierBars.length, lines.get("sma")]).toEqual([12_500, [5]]);
});

test("computes nothing for a cancelled call", async () => {
  await expect(load(AbortSignal.abort(new Error("late")))).rejects.toThrow("late");
});

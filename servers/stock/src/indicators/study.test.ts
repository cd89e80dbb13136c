import { expect, test } from "vitest";
import { parseSpec } from "./spec.ts";
import { loadStudy } from "./study.ts";

const bar = { date: "2024-01-16", close: 5, volume: 1 };
const series = {
  about: { symbol: "A", currency: "USD", source: "csv", notes: [] },
  interval: "1d",
  earlier: Array(50_000).fill(bar),
  bars: [bar],
  gaps: [],
  events: [],
};
const study = (signal) =>
  loadStudy({ series: async () => series }, { interval: "1d" }, [parseSpec("sma")], signal);

test("works on no more bars before the window than any indicator remembers", async () => {
  const { earlier, lines } = await study(new AbortController().signal);
  expect([earlier.length, lines.get("sma")]).toEqual([12_500, [5]]);
});

test("works nothing out for a call that has ended", async () => {
  await expect(study(AbortSignal.abort(new Error("late")))).rejects.toThrow("late");
});

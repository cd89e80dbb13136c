import type { Compared, ComparisonRequest } from "../comparison/compare.ts";
import { failureText } from "../market/failures.ts";
import { type Chart, MAX_POINTS } from "./chart.ts";

/** What 100 became in each holding, on evenly spaced dates that include the first and the last. */
export function growthChart(
  { window, ...call }: ComparisonRequest,
  { report, dates, paths }: Compared,
): Chart {
  const count = Math.min(MAX_POINTS, dates.length);
  const picks = Array.from({ length: count }, (_, point) =>
    Math.round((point * (dates.length - 1)) / (count - 1)),
  );
  const holdings = [...report.stocks, ...(report.benchmark ? [report.benchmark] : [])];
  const sources = new Set(holdings.map(({ file, source }) => file ?? source));
  return {
    title: `Growth of 100 from ${report.start}`,
    notes: [
      `Source: ${[...sources].join(", ")}.`,
      ...holdings.flatMap(({ symbol, stale, ageSeconds }) =>
        stale ? `${symbol} is stale by ${ageSeconds} s.` : [],
      ),
      ...report.notes,
      ...report.errors.map(failureText),
    ],
    call,
    window,
    dates: picks.map((index) => dates[index] ?? ""),
    marks: [],
    lines: [...paths].map(([name, path], group) => ({
      name,
      pane: 0,
      group,
      style: name === call.benchmark ? "dashed" : "solid",
      values: picks.map((index) => Number(((path[index] ?? 0) * 100).toPrecision(6))),
    })),
  };
}

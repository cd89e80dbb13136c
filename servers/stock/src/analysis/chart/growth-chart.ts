import { formatSymbolError } from "../../market/batch.ts";
import type { ComparisonRequest, ComparisonResult } from "../comparison/compare.ts";
import { MAX_POINTS } from "./price-chart.ts";
import type { Chart } from "./schema.ts";

/** Charts the growth of 100 in each holding, on evenly spaced dates from the first to the last. */
export function growthChart(
  { window, ...call }: ComparisonRequest,
  { report, dates, curves }: ComparisonResult,
): Chart {
  const count = Math.min(MAX_POINTS, dates.length);
  const indices = Array.from({ length: count }, (_, point) =>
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
      ...report.errors.map(formatSymbolError),
    ],
    call,
    window,
    dates: indices.map((index) => dates[index] ?? ""),
    marks: [],
    panes: [],
    lines: [...curves].map(([name, curve], group) => ({
      name,
      pane: 0,
      group,
      style: name === call.benchmark ? "dashed" : "solid",
      values: indices.map((index) => Number(((curve[index] ?? 0) * 100).toPrecision(6))),
    })),
  };
}

import * as z from "zod";
import { formatHeading, joinLines } from "../../market/format.ts";
import { provenance } from "../../market/prices.ts";

export const indicatorReport = provenance.extend({
  interval: z.string(),
  totalBars: z.number().describe("In the whole window."),
  asOf: z.string().optional().describe("The date of the window's last bar."),
  latest: z
    .object({})
    .catchall(z.number())
    .describe("At that bar, by the name asked for. Further lines are named like macd.signal."),
  series: z
    .array(
      z.object({ date: z.string(), close: z.number() }).catchall(z.union([z.number(), z.string()])),
    )
    .describe("Oldest first, with the same names."),
});
export type IndicatorReport = z.output<typeof indicatorReport>;

export function formatIndicators(report: IndicatorReport): string {
  const { interval, totalBars, asOf, latest, series, notes } = report;
  const columns = [...new Set(series.flatMap((row) => Object.keys(row)))];
  const values = Object.entries(latest).map(([key, value]) => `${key} ${value}`);
  return joinLines(
    formatHeading(report, `indicators on the close of ${totalBars} × ${interval} bars`),
    values.length > 0 && `Latest, at ${asOf}: ${values.join("; ")}.`,
    ...notes,
    columns.join(),
    series.map((row) => columns.map((column) => row[column]).join()).join("\n"),
  );
}

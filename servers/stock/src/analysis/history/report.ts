import * as z from "zod";
import { formatHeading, formatSignedPercent, joinLines } from "../../market/format.ts";
import { bar, type CorporateAction, corporateAction, provenance } from "../../market/prices.ts";
import { type Summary, summary } from "./summary.ts";

export const historyReport = provenance.extend({
  interval: z.string(),
  totalBars: z.number().describe("In the whole window."),
  dailyBars: z
    .number()
    .optional()
    .describe("In the window, if they were too many and were merged."),
  summary: summary.optional().describe("Of the whole window."),
  events: z.array(corporateAction).describe("Those among these bars."),
  bars: z.array(bar),
});

export function formatHistory(report: z.output<typeof historyReport>): string {
  const { interval, totalBars, summary, notes, events, bars } = report;
  const fields = bar
    .keyof()
    .options.filter((field) => bars.some((row) => row[field] !== undefined));
  return joinLines(
    formatHeading(report, `${totalBars} × ${interval} bars`),
    summary && formatSummary(summary),
    ...notes,
    events.length > 0 && `Events: ${events.map(formatEvent).join("; ")}.`,
    fields.join(),
    bars.map((row) => fields.map((field) => row[field]).join()).join("\n"),
  );
}

function formatSummary(summary: Summary): string {
  const { first, last, highest, lowest, changePercent, adjustedChangePercent } = summary;
  const formatClose = ({ close, date }: Summary["first"]): string => `${close} on ${date}`;
  const parts = [
    `Whole window: the close went from ${formatClose(first)} to ${formatClose(last)}`,
    changePercent !== undefined && `change ${formatSignedPercent(changePercent)}`,
    adjustedChangePercent !== undefined &&
      `on adjClose ${formatSignedPercent(adjustedChangePercent)}`,
    highest && `highest close ${formatClose(highest)}`,
    lowest && `lowest close ${formatClose(lowest)}`,
    summary.dividendsPerShare && `dividends ${summary.dividendsPerShare} a share`,
    summary.splits && `splits: ${summary.splits}`,
  ];
  return `${parts.filter(Boolean).join("; ")}.`;
}

export function formatEvent({ date, type, amount, ratio }: CorporateAction): string {
  if (type === "split") return `${date} split ${ratio ?? "?"}-for-1`;
  return `${date} ${type === "dividend" ? type : "capital gain"} ${amount}`;
}

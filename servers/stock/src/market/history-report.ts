import * as z from "zod";
import { bar, type CorporateAction, corporateAction, provenance } from "./prices.ts";
import { type Summary, summary } from "./summary.ts";
import { headingOf, linesOf, signedPercent } from "./wording.ts";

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

export function historyText(report: z.output<typeof historyReport>): string {
  const { interval, totalBars, summary, notes, events, bars } = report;
  const fields = bar
    .keyof()
    .options.filter((field) => bars.some((one) => one[field] !== undefined));
  return linesOf(
    headingOf(report, `${totalBars} × ${interval} bars`),
    summary && summaryText(summary),
    ...notes,
    events.length > 0 && `Events: ${events.map(eventText).join("; ")}.`,
    fields.join(),
    bars.map((one) => fields.map((field) => one[field]).join()).join("\n"),
  );
}

function summaryText(summary: Summary): string {
  const { first, last, highest, lowest, changePercent, adjustedChangePercent } = summary;
  const at = ({ close, date }: Summary["first"]): string => `${close} on ${date}`;
  const parts = [
    `Whole window: the close went from ${at(first)} to ${at(last)}`,
    changePercent !== undefined && `change ${signedPercent(changePercent)}`,
    adjustedChangePercent !== undefined && `on adjClose ${signedPercent(adjustedChangePercent)}`,
    highest && `highest close ${at(highest)}`,
    lowest && `lowest close ${at(lowest)}`,
    summary.dividendsPerShare && `dividends ${summary.dividendsPerShare} a share`,
    summary.splits && `splits: ${summary.splits}`,
  ];
  return `${parts.filter(Boolean).join("; ")}.`;
}

export function eventText({ date, type, amount, ratio }: CorporateAction): string {
  if (type === "split") return `${date} split ${ratio ?? "?"}-for-1`;
  return `${date} ${type === "dividend" ? type : "capital gain"} ${amount}`;
}

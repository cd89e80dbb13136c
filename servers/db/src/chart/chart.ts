// The data that the server sends to the chart's page.
import * as z from "zod";

export const chartType = z.enum(["line", "bar", "scatter"]);

/** A big integer or a decimal stays text, so that a tooltip shows every digit. */
const value = z.union([z.string(), z.number()]);

export const chart = z.object({
  title: z.string(),
  type: chartType,
  x: z.object({ name: z.string(), scale: z.enum(["number", "date", "category"]) }),
  yName: z.string(),
  series: z.array(
    z.object({ name: z.string(), points: z.array(z.tuple([value, value.nullable()])) }),
  ),
  notes: z.array(z.string()),
});
export type Chart = z.output<typeof chart>;

const DATE =
  /^(\d{4}-\d\d)(-\d\d)?(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d(?::\d\d)?)?)?$/;

/**
 * Parses an ISO month, date or timestamp, or returns NaN. A time without an offset is read as UTC.
 */
export function parseTime(text: string | number): number {
  const [, month, day = "-01", time = "00:00", zone = "Z"] = DATE.exec(String(text)) ?? [];
  return month
    ? Date.parse(`${month}${day}T${time}${zone.replace(/^.\d\d$/, "$&:00")}`)
    : Number.NaN;
}

import * as z from "zod";
import type { Bar, CorporateAction, Prices } from "../../market/prices.ts";

/** Removes the number from keys such as "4. close", because the numbers differ between series. */
function withoutKeyNumbers<Value>(schema: z.ZodType<Value>): z.ZodType<Value> {
  return z
    .record(z.string(), z.unknown())
    .transform((fields): unknown =>
      Object.fromEntries(
        Object.entries(fields).map(([key, value]) => [key.replace(/^\d+\. /, ""), value]),
      ),
    )
    .pipe(schema);
}

/** Alpha Vantage sends every value as a string, and a missing value as "None" or "-". */
const figure = z
  .string()
  .optional()
  .transform((value = "") => (/^-?\d{1,20}(\.\d+)?$/.test(value) ? Number(value) : undefined));
const text = z
  .string()
  .optional()
  .transform((value) => (value === "None" || value === "-" ? undefined : value));

export const quoteReply = z.object({
  "Global Quote": withoutKeyNumbers(
    z.object({
      price: figure,
      "previous close": figure,
      "latest trading day": z.iso.date().optional(),
    }),
  ),
});

export const searchReply = z.object({
  bestMatches: z.array(
    withoutKeyNumbers(
      z.object({ symbol: z.string(), name: text, type: text, region: text, currency: text }),
    ),
  ),
});

export const overviewReply = z.object({
  Name: text,
  Description: text,
  Exchange: text,
  Currency: text,
  Sector: text,
  Industry: text,
  FiscalYearEnd: text,
});

const row = z.object({
  open: figure,
  high: figure,
  low: figure,
  close: figure,
  "adjusted close": figure,
  volume: figure,
  "dividend amount": figure,
  "split coefficient": figure,
});
const rowDate = z
  .string()
  .regex(/^.{10}( \d\d:\d\d:\d\d)?$/)
  .refine((date) => z.iso.date().safeParse(date.slice(0, 10)).success);

/** The rows are under a key that names the interval, such as "Time Series (5min)". */
export const seriesReply: z.ZodType<Prices & { timeZone: string | undefined }> = z
  .record(z.string(), z.unknown())
  .transform((body): unknown => ({
    meta: body["Meta Data"],
    rows: Object.entries(body).find(([key]) => key.startsWith("Time Series"))?.[1],
  }))
  .pipe(
    z.object({
      meta: withoutKeyNumbers(z.object({ "Time Zone": text })),
      rows: z.record(rowDate, withoutKeyNumbers(row)),
    }),
  )
  .transform(({ meta, rows }) => ({ ...toPrices(rows), timeZone: meta["Time Zone"] }));

function toPrices(rows: Record<string, z.output<typeof row>>): Prices {
  const bars: Bar[] = [];
  const gaps: string[] = [];
  const events: CorporateAction[] = [];
  for (const [timestamp, row] of Object.entries(rows).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const date = timestamp.replace(" ", "T");
    const { open, high, low, close, volume } = row;
    const { "dividend amount": amount, "split coefficient": ratio = 1 } = row;
    if (close === undefined) gaps.push(date);
    else bars.push({ date, open, high, low, close, adjClose: row["adjusted close"], volume });
    if (ratio !== 1) events.push({ date, type: "split", ratio });
    if (amount) events.push({ date, type: "dividend", amount });
  }
  return { bars, gaps, events };
}

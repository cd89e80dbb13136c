import * as z from "zod";

/** One for each date, and null where there is none. */
const values = z.array(z.number().nullable());

/** What the tools send to the page. It is read in the browser too, so it imports only zod. */
export const chart = z.object({
  title: z.string(),
  notes: z.array(z.string()),
  /** The call that it came from, less its window, so that a button can repeat it with another. */
  call: z.object({
    symbol: z.string().optional(),
    interval: z.string().optional(),
    indicators: z.array(z.string()).optional(),
    symbols: z.array(z.string()).optional(),
    weights: z.array(z.number()).optional(),
    benchmark: z.string().optional(),
  }),
  window: z.object({
    range: z.string().optional(),
    start: z.string().optional(),
    end: z.string().optional(),
  }),
  dates: z.array(z.string()),
  prices: z
    .object({ open: values, high: values, low: values, close: values, volume: values })
    .optional(),
  /** Splits and payments, by the index of their date. */
  marks: z.array(z.object({ index: z.number(), letter: z.string(), text: z.string() })),
  /** Pane 0 is that of the prices. Lines of one group share a colour. */
  lines: z.array(
    z.object({
      name: z.string(),
      pane: z.number(),
      group: z.number(),
      style: z.enum(["solid", "dashed", "bars"]),
      values,
    }),
  ),
});
export type Chart = z.output<typeof chart>;

/** More than a chart has pixels across. */
export const MAX_POINTS = 1300;

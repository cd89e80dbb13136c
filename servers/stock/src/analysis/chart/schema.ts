import * as z from "zod";

/** One value for each date, with null where a value is missing. */
const values = z.array(z.number().nullable());

/**
 * The data that the tools send to the chart page. The page bundles this file, so it imports only
 * zod.
 */
export const chart = z.object({
  title: z.string(),
  notes: z.array(z.string()),
  /** The arguments of the tool call, without the window, so that a button can repeat the call. */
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
  /** The length of the bars that are drawn, which may be longer than that of the call. */
  interval: z.string().optional(),
  dates: z.array(z.string()),
  prices: z
    .object({ open: values, high: values, low: values, close: values, volume: values })
    .optional(),
  /** Splits and dividends. `index` is the position of their date in `dates`. */
  marks: z.array(z.object({ index: z.number(), letter: z.string(), text: z.string() })),
  /** The panes below the prices, from pane 1 on. `levels` are drawn on a scale of 0 to 100. */
  panes: z.array(z.object({ name: z.string(), levels: z.array(z.number()) })),
  /** Pane 0 holds the prices. Lines of one group share a colour. */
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

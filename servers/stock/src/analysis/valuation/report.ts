import { markdownTable } from "@org/mcp-shared/text";
import * as z from "zod";
import { formatSymbolError, symbolError } from "../../market/batch.ts";
import { formatTitle, joinLines } from "../../market/format.ts";
import { fundHolding, nextEarnings } from "../../market/key-statistics.ts";

const figure = z.number().optional();

const figures = z.object({
  price: figure,
  marketCap: figure,
  enterpriseValue: figure,
  priceToEarnings: figure,
  priceToSales: figure,
  priceToBook: figure,
  evToEbitda: figure,
  freeCashFlowYieldPercent: figure,
  dividendYieldPercent: figure,
  low52Weeks: figure,
  high52Weeks: figure,
  netAssets: figure,
  expenseRatioPercent: figure,
});
export const FIGURES = figures.keyof().options;

const basis = z.object({ asOf: z.string(), source: z.string(), formula: z.string() });

/** A value with the date, the source and the formula that it rests on. */
export interface Figure extends z.output<typeof basis> {
  value: number;
}

export interface Withheld {
  reason: string;
}

/** A figure that does not apply to the symbol, such as a fund's enterprise value, has no entry. */
export type Figures = Partial<Record<(typeof FIGURES)[number], Figure | Withheld>>;

const reportedShares = z.object({
  count: z.number(),
  covers: z.string(),
  asOf: z.string().describe("A vendor does not date its count, so it has the time of the price."),
  source: z.string(),
});
export type ReportedShares = z.output<typeof reportedShares>;

const trailingYear = z.object({
  currency: z.string().describe("The currency of the accounts. These amounts are not converted."),
  revenue: figure,
  netIncome: figure,
  asOf: z.string(),
  source: z.string(),
});

const valuation = z.object({
  symbol: z.string(),
  name: z.string().optional(),
  type: z.string().optional(),
  currency: z.string().describe("Of the price and the figures. Pence are given as pounds."),
  ...figures.shape,
  price: z.number(),
  shareCounts: z.array(reportedShares).optional(),
  trailingYear: trailingYear.optional().describe("The latest twelve months of accounts."),
  nextEarnings: nextEarnings.optional(),
  holdings: z.array(fundHolding).optional().describe("A fund's largest."),
  basis: z.array(basis.extend({ figure: z.string() })),
  withheld: z.array(z.object({ figure: z.string(), reason: z.string() })),
  notes: z.array(z.string()),
});
export type Valuation = z.output<typeof valuation>;

export const valuationReport = z.object({
  valuations: z.array(valuation),
  errors: z.array(symbolError),
});

export function formatValuations({ valuations, errors }: z.output<typeof valuationReport>): string {
  const rows = (["currency", ...FIGURES] as const)
    .filter((name) => valuations.some((entry) => entry[name] !== undefined))
    .map((name) => [name, ...valuations.map((entry) => String(entry[name] ?? ""))]);
  return joinLines(
    valuations.length > 0 && markdownTable(["", ...valuations.map(({ symbol }) => symbol)], rows),
    ...valuations.map(formatDetails),
    ...errors.map(formatSymbolError),
  );
}

function formatDetails(entry: Valuation): string {
  const { basis, withheld, shareCounts = [], trailingYear, nextEarnings, holdings, notes } = entry;
  const reasons = [...new Set(withheld.map(({ reason }) => reason))].map((reason) => {
    const names = withheld.filter((other) => other.reason === reason).map(({ figure }) => figure);
    return `- No ${names.join(", ")}. ${reason}`;
  });
  return joinLines(
    `\n${formatTitle(entry)}:`,
    ...shareCounts.map(
      ({ count, covers, source, asOf }) => `- ${count} ${covers} (${source}, ${asOf}).`,
    ),
    trailingYear && formatTrailingYear(trailingYear),
    nextEarnings && formatEarnings(nextEarnings),
    holdings && `- Largest holdings: ${holdings.map(formatHolding).join(", ")}.`,
    ...basis.map(
      ({ figure, formula, source, asOf }) => `- ${figure}: ${formula} (${source}, ${asOf}).`,
    ),
    ...reasons,
    ...notes.map((note) => `- ${note}`),
  );
}

function formatTrailingYear(year: z.output<typeof trailingYear>): string {
  const { currency, revenue, netIncome = "unknown", asOf, source } = year;
  return `- The year to ${asOf}, in ${currency}: revenue ${revenue}, net income ${netIncome} (${source}).`;
}

function formatEarnings(earnings: z.output<typeof nextEarnings>): string {
  const {
    date,
    latestDate,
    isEstimate,
    epsEstimate,
    epsCurrency = "(currency unknown)",
  } = earnings;
  const parts = [
    latestDate ? `${date} to ${latestDate}` : date,
    isEstimate !== undefined && (isEstimate ? "estimated" : "confirmed"),
    epsEstimate !== undefined && `analysts expect an EPS of ${epsEstimate} ${epsCurrency}`,
  ];
  return `- Next earnings: ${parts.filter(Boolean).join(", ")}.`;
}

function formatHolding({ symbol, name, weightPercent }: z.output<typeof fundHolding>): string {
  return `${[symbol, name].filter(Boolean).join(" ")} ${weightPercent}%`;
}

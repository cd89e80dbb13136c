// What providers return for a valuation, apart from prices and statements.
import * as z from "zod";
import type { SourceInfo } from "./source-info.ts";

/** The number of a company's common shares, of all classes, from its own filings. */
export interface ShareCount extends SourceInfo {
  count: number;
  asOf: string;
  /** The count includes the splits up to this day. */
  filed: string;
  /** Where the count stands, as in "the cover of the 10-Q". */
  origin: string;
  /** A foreign company counts its ordinary shares, and one listed share (ADR) can be several. */
  isForeign: boolean;
  /** The tickers of the other classes that the count includes. */
  otherClasses: string[];
  /** The market value of the shares that insiders do not hold, as the company reported it. */
  publicFloat: { dollars: number; asOf: string } | undefined;
}

/** A company's last twelve months and latest balances, in whole units of `currency`. */
export interface Accounts {
  source: string;
  asOf: string;
  currency: string;
  revenue?: number | undefined;
  netIncome?: number | undefined;
  /** For one listed share, and in the main unit of the price's currency. */
  eps?: number | undefined;
  ebitda?: number | undefined;
  freeCashFlow?: number | undefined;
  dividendsPaid?: number | undefined;
  debt?: number | undefined;
  /** Includes the short-term investments if the source does not keep them apart. */
  cash?: number | undefined;
  shortTermInvestments?: number | undefined;
  /** Minority interests and preferred stock. */
  otherClaims?: number | undefined;
  /** The part that belongs to the common shares. */
  equity?: number | undefined;
  isBankOrInsurer: boolean;
}

export const nextEarnings = z.object({
  date: z.string(),
  latestDate: z.string().optional().describe("The end of an estimated window."),
  isEstimate: z.boolean().optional(),
  epsEstimate: z.number().optional().describe("The analysts' mean."),
  epsCurrency: z.string().optional(),
});

export const fundHolding = z.object({
  symbol: z.string().optional(),
  name: z.string().optional(),
  weightPercent: z.number(),
});

/** A data vendor's own figures for a listing. Prices are in the currency's quoted unit, as pence. */
export interface KeyStatistics extends SourceInfo {
  name: string | undefined;
  type: string | undefined;
  quote: { price: number; currency: string; asOf: string } | undefined;
  /** Of all share classes, in the main unit of the currency. */
  marketCap: number | undefined;
  /** The shares of this listing alone, which can be one class of several, or ADRs. */
  listedShares: number | undefined;
  /** The shares of all classes, counted in shares of this listing, if there are other classes. */
  allShares: number | undefined;
  low52Weeks: number | undefined;
  high52Weeks: number | undefined;
  dividendYield: number | undefined;
  accounts: Accounts | undefined;
  nextEarnings: z.output<typeof nextEarnings> | undefined;
  fund: {
    netAssets: number | undefined;
    expenseRatio: number | undefined;
    priceToEarnings: number | undefined;
    holdings: Array<z.output<typeof fundHolding>>;
  };
}

import type { HttpClient } from "@org/mcp-shared/http";
import { oneLine } from "@org/mcp-shared/text";
import * as z from "zod";
import type { SearchResult } from "./results.ts";

export const FILTERS = ["site", "freshness", "language"] as const;
export const FRESHNESS = ["day", "week", "month", "year"] as const;

export const searchQuery = z
  .string()
  .trim()
  .min(1)
  .max(380)
  .describe("Words to look for, up to 380 characters.");

/** What providers' policies have in common. The next provider is a better try than a repeat. */
export const SEARCH_POLICY = {
  cacheSeconds: 600,
  coolDownSeconds: 60,
  timeoutSeconds: 8,
  retries: 0,
  maxBytes: 1024 * 1024,
};

export type Filter = (typeof FILTERS)[number];
export type Freshness = (typeof FRESHNESS)[number];

export interface SearchRequest {
  query: string;
  limit: number;
  /** From 1. Page 2 starts after the first `limit` results. */
  page: number;
  /** A domain, perhaps with a path. */
  site?: string | undefined;
  freshness?: Freshness | undefined;
  /** A language tag in lower case, such as `de` or `pt-br`. */
  language?: string | undefined;
}

export interface ProviderAnswer {
  /** Empty means that the provider looked and found nothing; a refusal is thrown. */
  results: SearchResult[];
  /** What titles and snippets are written in, if not in plain text. */
  markup?: "html" | "markdown";
  /** Filters that the provider has, but not for the value that was asked for. */
  ignored?: Filter[];
  /** Anything else that the caller should know, such as a corrected spelling. */
  notes?: string[];
}

export interface SearchProvider {
  name: string;
  description: string;
  /** Who receives the queries. */
  recipient: string;
  /** `configured` has the user's key or address, and `unconfigured` cannot work without one. */
  access: "configured" | "keyless" | "unconfigured";
  filters: Filter[];
  search(request: SearchRequest, signal: AbortSignal): Promise<ProviderAnswer>;
}

export interface ProviderSettings {
  searxngUrl?: string | undefined;
  braveApiKey?: string | undefined;
  tavilyApiKey?: string | undefined;
  exaApiKey?: string | undefined;
  providerUrl: ReadonlyArray<{ provider: string; url: string }>;
}

export type ProviderFactory = (http: HttpClient, settings: ProviderSettings) => SearchProvider;

/** The query for an engine that takes a domain as an operator. */
export function withSiteOperator(query: string, site: string | undefined): string {
  return site ? `${query} site:${site}` : query;
}

export function correctionNote(spelling: string): string {
  return `Includes results for "${oneLine(spelling, 100)}".`;
}

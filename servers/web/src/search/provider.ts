import type { HttpClient } from "@org/mcp-shared/http";
import type { SearchResult } from "./results.ts";

export const FILTERS = ["site", "freshness", "language"] as const;
export const FRESHNESS = ["day", "week", "month", "year"] as const;

export type Filter = (typeof FILTERS)[number];

export interface SearchRequest {
  query: string;
  limit: number;
  /** From 1. Page 2 starts after the first `limit` results. */
  page: number;
  /** A domain, perhaps with a path. */
  site?: string | undefined;
  freshness?: (typeof FRESHNESS)[number] | undefined;
  /** A language tag in lower case, such as `de` or `pt-br`. */
  language?: string | undefined;
}

export interface ProviderAnswer {
  /** Plain text. Empty means that the provider looked and found nothing; a refusal is thrown. */
  results: SearchResult[];
  /** The filters that narrowed this search, if the request had them. */
  applied: Filter[];
  /** Anything else that the caller should know, such as a corrected spelling. */
  notes?: string[];
}

export interface SearchProvider {
  name: string;
  description: string;
  /** Who receives the queries. */
  recipient: string;
  filters: Filter[];
  search(request: SearchRequest, signal: AbortSignal): Promise<ProviderAnswer>;
}

export type ProviderFactory = (http: HttpClient) => SearchProvider;

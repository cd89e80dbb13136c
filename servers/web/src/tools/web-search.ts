import { defineTool, page, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { fenceUntrusted, UNTRUSTED_WARNING, warningField } from "../fetch/untrusted.ts";
import { FILTERS, FRESHNESS, searchQuery } from "../search/provider/provider.ts";
import { searchResult } from "../search/provider/results.ts";
import { PROVIDER_NAMES } from "../search/registry.ts";
import { search } from "../search/search.ts";
import type { Services } from "../setup/services.ts";

// Both patterns accept empty text, which some models send for an argument that they do not use.
const SITE = /^((https?:\/\/)?[\p{L}\p{N}.-]+(\/[^\s"]*)?)?$/iu;
const LANGUAGE = /^([a-z]{2,3}([-_][a-z\d]{2,4}){0,2})?$/;

export const webSearch: Tool<Services> = defineTool({
  name: "web_search",
  title: "Search the web",
  description:
    "Finds web pages and returns each one's title, URL and a snippet. Use it for current facts or when you have no URL, then read the best results with fetch.",
  annotations: { effect: "read", openWorld: true },
  input: {
    query: searchQuery,
    limit: z.int().min(1).max(20).default(10).describe("Results per page, 1 to 20. Default: 10."),
    page: z.int().min(1).max(5).default(1).describe("Page of results, 1 to 5. Default: 1."),
    site: z
      .string()
      .trim()
      .max(100)
      .refine((site) => SITE.test(site), 'must be one domain, such as "nodejs.org"')
      .optional()
      .describe('Search only this domain, such as "nodejs.org".'),
    freshness: z.enum(FRESHNESS).optional().describe("Only pages from within this last period."),
    language: z
      .string()
      .trim()
      .toLowerCase()
      .refine((tag) => LANGUAGE.test(tag), 'must be a language code, such as "de" or "pt-BR"')
      .optional()
      .describe('Preferred language, such as "de" or "pt-BR".'),
    provider: z
      .enum(PROVIDER_NAMES)
      .optional()
      .describe("Ask only this provider. Default: each in turn until one answers."),
  },
  output: z.object({
    provider: z.string(),
    ignoredFilters: z.array(z.enum(FILTERS)).describe("Filters that the provider could not apply."),
    notes: z.array(z.string()),
    warning: warningField,
    results: z.array(searchResult),
  }),
  async handler(args, { providers, budgetMs, signal }) {
    const site = args.site?.replace(/^https?:\/\/|\/$/gi, "") || undefined;
    const language = args.language?.replaceAll("_", "-") || undefined;
    const outcome = await search(
      providers,
      { ...args, site, language },
      { signal, milliseconds: budgetMs },
    );
    return page(outcome.results, {
      result: (results) => ({ ...outcome, warning: UNTRUSTED_WARNING, results }),
      advice: "Use a smaller limit, and page through the results.",
    });
  },
  render({ provider, ignoredFilters, notes, results }) {
    const entries = results.map(({ title, url, snippet, date }, index) =>
      `${index + 1}. ${title}${date ? ` (${date})` : ""}\n${url}\n${snippet}`.trimEnd(),
    );
    const isEmpty = entries.length === 0;
    return [
      isEmpty ? `No results from ${provider}. Try other words.` : `Results from ${provider}:`,
      ...ignoredFilters.map((filter) => `${provider} could not apply the ${filter} filter.`),
      ...notes,
      ...(isEmpty ? [] : [fenceUntrusted(entries.join("\n\n"))]),
    ].join("\n");
  },
});

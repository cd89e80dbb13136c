// Parses DuckDuckGo's result page. This file is loaded on first use, because the HTML parser is
// large.
import { ToolError } from "@org/mcp-shared";
import type { Reply } from "@org/mcp-shared/http";
import { parseHTML } from "linkedom";
import { blockedError } from "../provider/errors.ts";
import type { SearchResult } from "../provider/results.ts";

const SITE = "https://duckduckgo.com";

export interface ResultPage {
  results: SearchResult[];
  correction: string | undefined;
  nextForm: URLSearchParams | undefined;
}

/** The body decides, because both a block and an empty result can come with status 202. */
export function readResultPage(reply: Reply): ResultPage {
  const { document } = parseHTML(reply.text());
  if (reply.status === 403 || document.querySelector("#challenge-form, .anomaly-modal__title")) {
    throw blockedError("DuckDuckGo");
  }
  reply.assertOk();
  if (!document.querySelector(".result__a, .no-results")) {
    throw new ToolError("upstream_unavailable", "The reply from DuckDuckGo is no result page.");
  }
  return {
    results: [...document.querySelectorAll(".result:not(.result--ad)")].flatMap(readResult),
    correction: document.querySelector("#did_you_mean a")?.textContent ?? undefined,
    nextForm: readNextForm(document),
  };
}

function readResult(block: Element): SearchResult[] {
  const link = block.querySelector("a.result__a[href]");
  const url = link && unwrapRedirect(link.getAttribute("href") ?? "");
  if (!url) return [];
  const stamp = block.querySelector(".result__extras__url > span:not([class])")?.textContent;
  return [
    {
      title: link.textContent ?? "",
      url: url.href,
      snippet: block.querySelector(".result__snippet")?.textContent ?? "",
      date: stamp ?? undefined,
    },
  ];
}

/** Returns a link's target without DuckDuckGo's redirect, or null for an ad. */
function unwrapRedirect(href: string): URL | null {
  const link = URL.parse(href, SITE);
  const target = isDuckDuckGoPath(link, "/l/")
    ? URL.parse(link?.searchParams.get("uddg") ?? "")
    : link;
  return isDuckDuckGoPath(target, "/y.js") ? null : target;
}

function isDuckDuckGoPath(url: URL | null, path: string): boolean {
  return url?.pathname === path && /(^|\.)duckduckgo\.com$/.test(url.hostname);
}

function readNextForm(document: Document): URLSearchParams | undefined {
  const form = document.querySelector('.nav-link input[value="Next"]')?.closest("form");
  if (!form) return undefined;
  return new URLSearchParams(
    [...form.querySelectorAll('input[type="hidden"]')].map((input) => [
      input.getAttribute("name") ?? "",
      input.getAttribute("value") ?? "",
    ]),
  );
}

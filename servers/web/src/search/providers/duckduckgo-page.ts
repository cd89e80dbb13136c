import { ToolError } from "@org/mcp-shared";
import type { Reply } from "@org/mcp-shared/http";
import { parseHTML } from "linkedom";
import { blocked } from "../refusals.ts";
import type { SearchResult } from "../results.ts";

const SITE = "https://duckduckgo.com";

export interface ResultPage {
  results: SearchResult[];
  correction: string | undefined;
  nextForm: URLSearchParams | undefined;
}

/** Judges by the body, as a block and an empty page can both come with status 202. */
export function readResultPage(reply: Reply): ResultPage {
  const { document } = parseHTML(reply.text());
  if (reply.status === 403 || document.querySelector("#challenge-form, .anomaly-modal__title")) {
    throw blocked("DuckDuckGo");
  }
  reply.assertOk();
  if (!document.querySelector(".result__a, .no-results")) {
    throw new ToolError("upstream_unavailable", "The reply from DuckDuckGo is no result page.");
  }
  return {
    results: [...document.querySelectorAll(".result:not(.result--ad)")].flatMap(readResult),
    correction: document.querySelector("#did_you_mean a")?.textContent ?? undefined,
    nextForm: nextFormOf(document),
  };
}

function readResult(block: Element): SearchResult[] {
  const link = block.querySelector("a.result__a[href]");
  const url = link && targetOf(link.getAttribute("href") ?? "");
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

/** Where a link leads once its redirect wrapper is off. An ad leads nowhere. */
function targetOf(href: string): URL | null {
  const link = URL.parse(href, SITE);
  const target = isOwn(link, "/l/") ? URL.parse(link?.searchParams.get("uddg") ?? "") : link;
  return isOwn(target, "/y.js") ? null : target;
}

function isOwn(url: URL | null, path: string): boolean {
  return url?.pathname === path && /(^|\.)duckduckgo\.com$/.test(url.hostname);
}

function nextFormOf(document: Document): URLSearchParams | undefined {
  const form = document.querySelector('.nav-link input[value="Next"]')?.closest("form");
  if (!form) return undefined;
  return new URLSearchParams(
    [...form.querySelectorAll('input[type="hidden"]')].map((input) => [
      input.getAttribute("name") ?? "",
      input.getAttribute("value") ?? "",
    ]),
  );
}

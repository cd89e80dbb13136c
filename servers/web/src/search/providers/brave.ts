import { tryParseJson } from "@org/mcp-shared";
import type { Reply } from "@org/mcp-shared/http";
import * as z from "zod";
import {
  correctionNote,
  type ProviderAnswer,
  type ProviderFactory,
  SEARCH_POLICY,
  withSiteOperator,
} from "../provider.ts";
import { missingSetting, overQuota, rejectedKey } from "../refusals.ts";
import { optionalText } from "../results.ts";
import { localeOf } from "./brave-locales.ts";

const ENDPOINT = "https://api.search.brave.com/res/v1/web/search";
/** One request a second, as on the smallest plan, with a margin for uneven delivery. */
const SLOWEST_INTERVAL_MS = 1100;

const hit = z.object({
  title: optionalText,
  url: z.string(),
  description: optionalText,
  page_age: optionalText,
});
const found = z.object({ altered: optionalText });
// Without a match there is no `web`, but any other JSON must not pass for "nothing found".
const answer = z.union([
  z.object({ query: found.optional(), web: z.object({ results: z.array(hit) }) }),
  z.object({ query: found, web: z.undefined().optional() }),
]);
const failure = z.object({ error: z.object({ code: z.string() }) });

export const brave: ProviderFactory = (http, { braveApiKey }) => {
  const api = http.provider("brave", { ...SEARCH_POLICY, coolDownSeconds: 10 });
  let intervalMs = SLOWEST_INTERVAL_MS;
  const read = (reply: Reply): z.output<typeof answer> => {
    const perSecond = Number.parseInt(String(reply.headers["x-ratelimit-limit"]), 10);
    if (perSecond > 0) intervalMs = SLOWEST_INTERVAL_MS / perSecond;
    return readAnswer(reply);
  };
  return {
    name: "brave",
    description: "The whole web, from Brave's own index.",
    recipient: "api.search.brave.com",
    access: braveApiKey ? "configured" : "unconfigured",
    filters: ["site", "freshness", "language"],
    async search(
      { query: words, site, limit, page, freshness, language = "" },
      signal,
    ): Promise<ProviderAnswer> {
      if (!braveApiKey) throw missingSetting("Brave", "BRAVE_API_KEY");
      const locale = localeOf(language);
      const query = {
        q: withSiteOperator(words, site),
        count: limit,
        offset: page - 1,
        freshness: freshness && `p${freshness.charAt(0)}`,
        search_lang: locale.language,
        country: locale.country,
        result_filter: "web",
        text_decorations: false,
      };
      const headers = { accept: "application/json", "x-subscription-token": braveApiKey };
      const options = { query, headers, intervalMs, signal };
      // The limit for each second has passed by the next turn, so it is worth one more request.
      const body =
        (await api.request(ENDPOINT, options, (reply) =>
          isBrieflyLimited(reply) ? undefined : read(reply),
        )) ?? (await api.request(ENDPOINT, options, read));
      const notes = [
        locale.unknownCountry &&
          `Brave has no region ${locale.unknownCountry}, so it searched without one.`,
        body.query?.altered && correctionNote(body.query.altered),
      ];
      return {
        results: (body.web?.results ?? []).map(({ title, url, description, page_age }) => ({
          title,
          url,
          snippet: description,
          date: page_age,
        })),
        markup: "html",
        ignored: locale.language ? [] : ["language"],
        notes: notes.flatMap((note) => note || []),
      };
    },
  };
};

function errorCodeOf(reply: Reply): string | undefined {
  return reply.ok ? undefined : failure.safeParse(tryParseJson(reply.text())).data?.error.code;
}

function isBrieflyLimited(reply: Reply): boolean {
  return errorCodeOf(reply) === "RATE_LIMITED" && (reply.retryAfterSeconds ?? 1) <= 1;
}

function readAnswer(reply: Reply): z.output<typeof answer> {
  const code = errorCodeOf(reply);
  if (code === "SUBSCRIPTION_TOKEN_INVALID" || reply.status === 401) {
    throw rejectedKey("Brave", "BRAVE_API_KEY");
  }
  if (code === "QUOTA_LIMITED" || reply.status === 402) throw overQuota("Brave");
  return reply.json(answer);
}

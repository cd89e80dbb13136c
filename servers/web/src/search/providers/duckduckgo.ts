import type { Requester } from "@org/mcp-shared/http";
import { collectPage, type ProviderPage } from "../provider/paging.ts";
import {
  correctionNote,
  type ProviderAnswer,
  type ProviderDefinition,
  SEARCH_POLICY,
  type SearchClient,
  type SearchRequest,
  withSiteOperator,
} from "../provider/provider.ts";

const ENDPOINT = "https://html.duckduckgo.com/html/";
const HEADERS = { referer: ENDPOINT, "sec-fetch-mode": "navigate" };

/**
 * DuckDuckGo filters by region, with its own codes. A language alone maps to its largest region.
 */
const REGIONS = new Map(
  `en=us-en en-gb=uk-en en-au=au-en en-ca=ca-en en-ie=ie-en en-in=in-en en-nz=nz-en
   de=de-de de-at=at-de de-ch=ch-de fr=fr-fr fr-be=be-fr fr-ca=ca-fr fr-ch=ch-fr
   es=es-es es-ar=ar-es es-cl=cl-es es-co=co-es es-mx=mx-es pt=br-pt pt-pt=pt-pt
   nl=nl-nl nl-be=be-nl zh=cn-zh zh-tw=tw-tzh zh-hant=tw-tzh zh-hk=hk-tzh ja=jp-jp ko=kr-kr
   bg=bg-bg cs=cz-cs da=dk-da el=gr-el et=ee-et fi=fi-fi hr=hr-hr hu=hu-hu it=it-it lt=lt-lt
   lv=lv-lv nb=no-no no=no-no pl=pl-pl ro=ro-ro ru=ru-ru sk=sk-sk sv=se-sv tr=tr-tr uk=ua-uk`
    .split(/\s+/)
    .map((pair) => [pair.replace(/=.*/, ""), pair.replace(/.*=/, "")]),
);

export const duckduckgo: ProviderDefinition = {
  name: "duckduckgo",
  options: {},
  create(http): SearchClient {
    const site = http.provider("duckduckgo", { ...SEARCH_POLICY, intervalMs: 750 });
    return {
      description: "The whole web, through DuckDuckGo's HTML page. It may block a busy address.",
      recipient: "html.duckduckgo.com",
      access: "keyless",
      filters: ["site", "freshness", "language"],
      search: (request, signal) => search(site, request, signal),
    };
  },
};

async function search(
  site: Requester,
  request: SearchRequest,
  signal: AbortSignal,
): Promise<ProviderAnswer> {
  const { readResultPage } = await import("./duckduckgo-page.ts");
  const { language } = request;
  const region = language && toRegion(language);
  const headers = { ...HEADERS, "accept-language": language ?? "en" };
  // A later page can be reached only by submitting the form on the page before it.
  const submit = async (body: URLSearchParams): Promise<ProviderPage> => {
    const { results, correction, nextForm } = await site.request(
      ENDPOINT,
      { body, headers, signal },
      readResultPage,
    );
    return {
      results,
      note: correction && correctionNote(correction),
      next: nextForm && ((): Promise<ProviderPage> => submit(nextForm)),
    };
  };
  const answer = await collectPage(request, () => submit(firstForm(request, region)));
  return { ...answer, ignored: region ? [] : ["language"] };
}

function firstForm({ query, site, freshness }: SearchRequest, region = "wt-wt"): URLSearchParams {
  // A "bang" such as !w would redirect to another site, so it is put in quotes.
  const words = query.replace(/(?<=^|\s)(?:!\S+|\S+!(?=\s|$))|^\\\S+/g, '"$&"');
  return new URLSearchParams({
    q: withSiteOperator(words, site),
    b: "",
    kl: region,
    ...(freshness && { df: freshness.charAt(0) }),
  });
}

function toRegion(language: string): string | undefined {
  return REGIONS.get(language) ?? REGIONS.get(language.replace(/-.*/, ""));
}

import { anyWordOf, namesOf } from "./names.ts";

/** What a page says that it is. Many sites tell Open Graph that every page is an article. */
export type DeclaredKind = "thread" | "product" | "article" | "perhaps-article" | undefined;

const THREAD_TYPE = /\b(DiscussionForumPosting|QAPage)\b/;
const THREAD_PATH =
  /\/\/(forums?|community|discuss\w*)\.|\/(forums?|threads?|topics?|t|questions|discussions?|comments)\/.*\d|(viewtopic|showthread)\b/;
const THREAD_NAME = anyWordOf("forums? thread view_topic show_thread discussion");
const PRODUCT_TYPE = /\b(product|ProductGroup|CollectionPage)\b/i;
const ARTICLE_TYPE = /(Article|BlogPosting|\barticle)\b/;

/** Reads schema.org types, Open Graph and the page's address. Call it before scripts are removed. */
export function declaredKindOf(document: Document, url: string): DeclaredKind {
  const valuesOf = (selector: string, attribute: string): string[] =>
    [...document.querySelectorAll(selector)].map(
      (element) => element.getAttribute(attribute) ?? "",
    );
  const linkedData = [...document.querySelectorAll('script[type="application/ld+json"]')].flatMap(
    ({ textContent }) => textContent?.match(/"@type"\s*:\s*(?:"\w+"|\[[^\]]{0,200})/g) ?? [],
  );
  const schema = [...linkedData, ...valuesOf("[itemtype]", "itemtype")].join(" ");
  const openGraph = valuesOf('meta[property="og:type"]', "content").join(" ");
  if (THREAD_TYPE.test(schema)) return "thread";
  if (PRODUCT_TYPE.test(openGraph)) return "product";
  const isDated = valuesOf('meta[property="article:published_time"]', "content").length > 0;
  if (ARTICLE_TYPE.test(schema)) return "article";
  const addresses = [url, ...valuesOf('link[rel="canonical"]', "href")];
  if (addresses.some((address) => THREAD_PATH.test(address.slice(0, 300)))) return "thread";
  if (isDated) return "article";
  if (THREAD_NAME.test(namesOf(document.body))) return "thread";
  if (PRODUCT_TYPE.test(schema)) return "product";
  return ARTICLE_TYPE.test(openGraph) ? "perhaps-article" : undefined;
}

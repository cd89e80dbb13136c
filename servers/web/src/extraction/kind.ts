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
  // One search of the page, which is far cheaper than one for each.
  const labels = [...document.querySelectorAll("meta, link, script, [itemtype]")];
  const having = (attribute: string, value: string): Element[] =>
    labels.filter((label) => label.getAttribute(attribute) === value);
  const valuesOf = (elements: Element[], attribute: string): string[] =>
    elements.map((element) => element.getAttribute(attribute) ?? "");
  const linkedData = having("type", "application/ld+json").flatMap(
    ({ textContent }) => textContent?.match(/"@type"\s*:\s*(?:"\w+"|\[[^\]]{0,200})/g) ?? [],
  );
  const schema = [...linkedData, ...valuesOf(labels, "itemtype")].join(" ");
  const openGraph = valuesOf(having("property", "og:type"), "content").join(" ");
  if (THREAD_TYPE.test(schema)) return "thread";
  if (PRODUCT_TYPE.test(openGraph)) return "product";
  const isDated = having("property", "article:published_time").length > 0;
  if (ARTICLE_TYPE.test(schema)) return "article";
  const addresses = [url, ...valuesOf(having("rel", "canonical"), "href")];
  if (addresses.some((address) => THREAD_PATH.test(address.slice(0, 300)))) return "thread";
  if (isDated) return "article";
  if (THREAD_NAME.test(namesOf(document.body))) return "thread";
  if (PRODUCT_TYPE.test(schema)) return "product";
  return ARTICLE_TYPE.test(openGraph) ? "perhaps-article" : undefined;
}

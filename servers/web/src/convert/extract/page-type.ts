import { classWordPattern, classWords } from "./class-words.ts";

/**
 * The type that a page declares. Many sites give every page the Open Graph type "article", so that
 * alone counts only as `perhaps-article`.
 */
export type PageType = "thread" | "product" | "article" | "perhaps-article" | undefined;

const THREAD_TYPE = /\b(DiscussionForumPosting|QAPage)\b/;
const THREAD_PATH =
  /\/\/(forums?|community|discuss\w*)\.|\/(forums?|threads?|topics?|t|questions|discussions?|comments)\/.*\d|(viewtopic|showthread)\b/;
const THREAD_NAME = classWordPattern("forums? thread view_topic show_thread discussion");
const PRODUCT_TYPE = /\b(product|ProductGroup|CollectionPage)\b/i;
const ARTICLE_TYPE = /(Article|BlogPosting|\barticle)\b/;

/** Reads schema.org types, Open Graph and the page's URL. Call this before scripts are removed. */
export function detectPageType(document: Document, url: string): PageType {
  // One query for all of these elements is much faster than one query for each.
  const metadata = [...document.querySelectorAll("meta, link, script, [itemtype]")];
  const withAttribute = (attribute: string, value: string): Element[] =>
    metadata.filter((element) => element.getAttribute(attribute) === value);
  const attributeValues = (elements: Element[], attribute: string): string[] =>
    elements.map((element) => element.getAttribute(attribute) ?? "");
  const linkedData = withAttribute("type", "application/ld+json").flatMap(
    ({ textContent }) => textContent?.match(/"@type"\s*:\s*(?:"\w+"|\[[^\]]{0,200})/g) ?? [],
  );
  const schema = [...linkedData, ...attributeValues(metadata, "itemtype")].join(" ");
  const openGraph = attributeValues(withAttribute("property", "og:type"), "content").join(" ");
  if (THREAD_TYPE.test(schema)) return "thread";
  if (PRODUCT_TYPE.test(openGraph)) return "product";
  const isDated = withAttribute("property", "article:published_time").length > 0;
  if (ARTICLE_TYPE.test(schema)) return "article";
  const urls = [url, ...attributeValues(withAttribute("rel", "canonical"), "href")];
  if (urls.some((address) => THREAD_PATH.test(address.slice(0, 300)))) return "thread";
  if (isDated) return "article";
  if (THREAD_NAME.test(classWords(document.body))) return "thread";
  if (PRODUCT_TYPE.test(schema)) return "product";
  return ARTICLE_TYPE.test(openGraph) ? "perhaps-article" : undefined;
}

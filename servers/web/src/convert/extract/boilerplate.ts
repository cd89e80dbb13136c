// Removes boilerplate: navigation, banners, ads and the other parts that surround a page's content.

import { oneLine } from "@org/mcp-shared/text";
import { isInSentence, prune, textLine } from "../dom/dom.ts";
import { isDataTable } from "../dom/tables.ts";
import { classWordPattern, classWords } from "./class-words.ts";
import { measureElements, type SizeLookup, type TextSize } from "./measure.ts";

const ROLES =
  /^(navigation|banner|contentinfo|search|dialog|alertdialog|menu|menubar|toolbar|tooltip)$/;
const CONSENT = classWordPattern(
  "cookies?_(banner|bar|notice|consent|law|policy|popup|settings) consent gdpr onetrust cookiebot",
);
const MENU = classWordPattern(
  "nav navbar navigation menu mega_menu submenu footer masthead site_header global_header",
);
const BOILERPLATE = classWordPattern(`
  breadcrumbs? bread_crumbs? pagination pager toolbar skip jump_link top_bar side_bar toc table_of_contents
  on_this_page page_tools page_actions edit_page edit_section back_to_top feedback
  cookies? modal popup popover tooltip drawer dropdown announcement notification_bar
  share sharing sharedaddy social newsletter subscribe sign_up login
  ads? advert advertisement advertising sponsored outbrain taboola
  related recommended recommendations? upsells? cross_sells? recently_viewed trending popular
  read_next more_stories sr_only visually_hidden screen_reader offscreen no_print
  filters? facets? mini_cart wishlist`);
const CALLOUT = classWordPattern("note admonition callout tip warning caution footnotes?");
const COMMENTS = classWordPattern("comments? comment_list disqus respond reviews review_list");
/** A pricing plan is content, though its class may also say `popular` or `recommended`. */
const PRICING_PLAN = classWordPattern("pricing plans? tier");
const PLAN_BADGE = / (popular|recommended)(?= )/g;
const INLINE = /^(a|span|em|strong|b|i|code|abbr|time)$/;
const MAX_ALT = 150;
/** A shorter headline could appear in any alt text by chance. */
const MIN_HEADLINE = 20;
const NEARLY_ALL = 0.95;
/** A comment section is recognised by at least this much prose before it. */
const MIN_COMMENTED_PROSE = 200;

/** Decides whether to remove an element. `share` is its fraction of the page's text and prose. */
type RemovalRule = (
  element: Element,
  share: Omit<TextSize, "linked">,
  sizeOf: SizeLookup,
) => boolean;

/**
 * Removes boilerplate from any kind of page. Tags and ARIA roles are trusted. Class names can
 * mislead, as when the whole page is inside `sidebar-layout`, so they count only for a minor part
 * of the page.
 */
export function removeBoilerplate(root: Element): void {
  removeWhere(
    root,
    (element) => isBoilerplateLandmark(element) || CONSENT.test(classWords(element)),
  );
  removeWhere(root, (element, { prose, text }) => {
    if (prose > 0.5) return false;
    const names = classWords(element);
    const role = element.getAttribute("role");
    if (MENU.test(names) || role === "complementary" || (role === "tablist" && prose === 0)) {
      return true;
    }
    if (element.localName === "aside") return !CALLOUT.test(names);
    const relevantNames = PRICING_PLAN.test(names) ? names.replace(PLAN_BADGE, "") : names;
    return text <= 0.5 && BOILERPLATE.test(relevantNames) && !names.includes(" embed ");
  });
}

export function removeComments(root: Element): void {
  removeWhere(
    root,
    (element, { prose }, sizeOf) =>
      (COMMENTS.test(classWords(element)) || element.id === "comments") &&
      (prose <= 0.5 || proseBefore(element, sizeOf) >= MIN_COMMENTED_PROSE),
  );
}

/**
 * Removes the elements that `isUnwanted` selects. The headline, code blocks, content that the page
 * marks as main, and words inside a sentence are always kept.
 */
export function removeWhere(root: Element, isUnwanted: RemovalRule): void {
  const sizeOf = measureElements(root);
  const total = sizeOf(root);
  const protectedElements = new Set<Element>();
  const marked = root.querySelectorAll('main, [role="main"], [itemprop="articleBody"], pre');
  for (const element of [root.querySelector("main h1, article h1"), ...marked]) {
    let ancestor = element;
    while (ancestor && !protectedElements.has(ancestor)) {
      protectedElements.add(ancestor);
      ancestor = ancestor.parentElement;
    }
  }
  prune(
    root,
    (element) => {
      const { text, prose } = sizeOf(element);
      const share = { text: text / (total.text || 1), prose: prose / (total.prose || 1) };
      return (
        !protectedElements.has(element) &&
        share.text < NEARLY_ALL &&
        isUnwanted(element, share, sizeOf) &&
        !(INLINE.test(element.localName) && isInSentence(element))
      );
    },
    isAtomicBlock,
  );
}

function isBoilerplateLandmark(element: Element): boolean {
  const { localName: name } = element;
  if (name === "nav" || ROLES.test(element.getAttribute("role") ?? "")) return true;
  if (name === "footer") return element.parentElement?.localName !== "blockquote";
  if (name === "header") {
    return !element.closest("main, article, section") && !element.querySelector("h1");
  }
  return element.hasAttribute("aria-modal");
}

function proseBefore(element: Element, sizeOf: SizeLookup): number {
  let prose = 0;
  for (let ancestor: Element | null = element; ancestor; ancestor = ancestor.parentElement) {
    let sibling = ancestor.previousElementSibling;
    while (sibling) {
      prose += sizeOf(sibling).prose;
      sibling = sibling.previousElementSibling;
    }
  }
  return prose;
}

/**
 * Code and data tables are kept or removed whole. Inside them a class such as `comment` or `date`
 * marks content, and a removed cell would shift the rest of its row.
 */
export function isAtomicBlock(element: Element): boolean {
  const { localName: name } = element;
  return (
    name === "code" || (name === "table" && !!element.querySelector("th") && isDataTable(element))
  );
}

/**
 * Image URLs cost many tokens, so this removes the images that add nothing: repeats, thumbnails,
 * and further photos of one product.
 */
export function removeRedundantImages(content: Element): void {
  const headline = textLine(content.querySelector("h1"));
  const textLinkTargets = new Set(
    [...content.querySelectorAll("a[href]")]
      .filter(textLine)
      .map((link) => link.getAttribute("href")),
  );
  const seen = new Set<string>();
  for (const image of content.querySelectorAll("img")) {
    const alt = image.getAttribute("alt") ?? "";
    const key =
      headline.length >= MIN_HEADLINE && alt.includes(headline)
        ? headline
        : (image.getAttribute("src") ?? "");
    const isThumbnail = textLinkTargets.has(image.closest("a")?.getAttribute("href") ?? null);
    // In a table, an icon that repeats in each row is data.
    if (isThumbnail || (seen.has(key) && !image.closest("td"))) image.remove();
    else image.setAttribute("alt", oneLine(alt, MAX_ALT));
    seen.add(key);
  }
}

import { isInSentence, prune } from "../html/dom.ts";
import { isDataTable } from "../html/tables.ts";
import { measure, type Size, type Sizes } from "./measure.ts";
import { anyWordOf, namesOf } from "./names.ts";

const ROLES =
  /^(navigation|banner|contentinfo|search|dialog|alertdialog|menu|menubar|toolbar|tooltip)$/;
const CONSENT = anyWordOf(
  "cookies?_(banner|bar|notice|consent|law|policy|popup|settings) consent gdpr onetrust cookiebot",
);
const MENU = anyWordOf(
  "nav navbar navigation menu mega_menu submenu footer masthead site_header global_header",
);
const FURNITURE = anyWordOf(`
  breadcrumbs? bread_crumbs? pagination pager toolbar skip jump_link top_bar side_bar toc table_of_contents
  on_this_page page_tools page_actions edit_page edit_section back_to_top feedback
  cookies? modal popup popover tooltip drawer dropdown announcement notification_bar
  share sharing sharedaddy social newsletter subscribe sign_up login
  ads? advert advertisement advertising sponsored outbrain taboola
  related recommended recommendations? upsells? cross_sells? recently_viewed trending popular
  read_next more_stories sr_only visually_hidden screen_reader offscreen no_print
  filters? facets? mini_cart wishlist`);
const CALLOUT = anyWordOf("note admonition callout tip warning caution footnotes?");
const COMMENTS = anyWordOf("comments? comment_list disqus respond reviews review_list");
/** One of a row of offers, which may well be called `popular` or `recommended`. */
const OFFER = anyWordOf("pricing plans? tier");
const PRAISE = / (popular|recommended)(?= )/g;
const INLINE = /^(a|span|em|strong|b|i|code|abbr|time)$/;
const NEARLY_ALL = 0.95;
/** Comments follow what they are about, which is at least this long. */
const MIN_COMMENTED_PROSE = 200;

/** Judges an element by its share of the page's text and of its prose. */
type Verdict = (element: Element, share: Omit<Size, "linked">, sizeOf: Sizes) => boolean;

/**
 * Removes what surrounds the content on any kind of page. Tags and roles are believed. Names
 * mislead, as when the whole page is wrapped in `sidebar-layout`, so they count only for a lesser part.
 */
export function removeFurniture(root: Element): void {
  removeWhere(root, (element) => isLandmark(element) || CONSENT.test(namesOf(element)));
  removeWhere(root, (element, { prose, text }) => {
    if (prose > 0.5) return false;
    const [names, role] = [namesOf(element), element.getAttribute("role")];
    if (MENU.test(names) || role === "complementary" || (role === "tablist" && prose === 0)) {
      return true;
    }
    if (element.localName === "aside") return !CALLOUT.test(names);
    const telling = OFFER.test(names) ? names.replace(PRAISE, "") : names;
    return text <= 0.5 && FURNITURE.test(telling) && !names.includes(" embed ");
  });
}

export function removeComments(root: Element): void {
  removeWhere(
    root,
    (element, { prose }, sizeOf) =>
      (COMMENTS.test(namesOf(element)) || element.id === "comments") &&
      (prose <= 0.5 || proseBefore(element, sizeOf) >= MIN_COMMENTED_PROSE),
  );
}

/** Whatever the verdict, it keeps the headline, code, the marked content and words inside a sentence. */
export function removeWhere(root: Element, isUnwanted: Verdict): void {
  const sizeOf = measure(root);
  const whole = sizeOf(root);
  const kept = new Set<Element>();
  const marked = root.querySelectorAll('main, [role="main"], [itemprop="articleBody"], pre');
  for (let above of [root.querySelector("main h1, article h1"), ...marked]) {
    for (; above && !kept.has(above); above = above.parentElement) kept.add(above);
  }
  prune(
    root,
    (element) => {
      const { text, prose } = sizeOf(element);
      const share = { text: text / (whole.text || 1), prose: prose / (whole.prose || 1) };
      return (
        !kept.has(element) &&
        share.text < NEARLY_ALL &&
        isUnwanted(element, share, sizeOf) &&
        !(INLINE.test(element.localName) && isInSentence(element))
      );
    },
    isIndivisible,
  );
}

function isLandmark(element: Element): boolean {
  const { localName: name } = element;
  if (name === "nav" || ROLES.test(element.getAttribute("role") ?? "")) return true;
  if (name === "footer") return element.parentElement?.localName !== "blockquote";
  if (name === "header") {
    return !element.closest("main, article, section") && !element.querySelector("h1");
  }
  return element.hasAttribute("aria-modal");
}

function proseBefore(element: Element, sizeOf: Sizes): number {
  let prose = 0;
  for (let above: Element | null = element; above; above = above.parentElement) {
    for (
      let before = above.previousElementSibling;
      before;
      before = before.previousElementSibling
    ) {
      prose += sizeOf(before).prose;
    }
  }
  return prose;
}

/** In code or a table of data, `comment` or `date` names content, and a lost cell shifts its row. */
export function isIndivisible(element: Element): boolean {
  const { localName: name } = element;
  return (
    name === "code" || (name === "table" && !!element.querySelector("th") && isDataTable(element))
  );
}

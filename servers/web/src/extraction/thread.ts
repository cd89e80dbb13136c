import { lineOf, prune } from "../html/dom.ts";
import { measure, type Sizes } from "./measure.ts";
import { anyWordOf, namesOf } from "./names.ts";

const POST_BODY = anyWordOf(
  "(post|message|comment|comm|reply|answer|topic|user|usertext)_(body|content|text|message)",
);
const AUTHOR = anyWordOf("author user_name creator poster user_details");
const DATE = anyWordOf("date relative_time timestamp");
const BESIDE_WORDS = anyWordOf("signature sig edited last_edit reactions?");
const MAX_LABEL = 40;
/** With less of the page's prose than this, the posts have not really been found. */
const MIN_SHARE = 0.25;

/**
 * A discussion as its headline and its posts, each with author and date. An opening post that is
 * marked up unlike the replies is kept too. Gives nothing if no posts are found.
 */
export function byPosts(root: Element, headline: Element | undefined): Element | undefined {
  const sizeOf = measure(root);
  const bodies = postBodiesIn(root, sizeOf);
  const prose = bodies.reduce((sum, body) => sum + sizeOf(body).prose, 0);
  if (bodies.length === 0 || prose < sizeOf(root).prose * MIN_SHARE) return undefined;
  const held = new Map<Element, number>();
  for (const body of bodies) {
    for (let above: Element | null = body; above; above = above.parentElement) {
      held.set(above, (held.get(above) ?? 0) + 1);
    }
  }
  const posts = bodies.map((body) => {
    // A post is all that surrounds its body and no other.
    let post = body;
    while (post.parentElement && held.get(post.parentElement) === 1) post = post.parentElement;
    return { body, label: labelOf(post, body) };
  });

  const { ownerDocument: document } = root;
  const thread = document.createElement("div");
  if (headline) thread.append(headline);
  for (const { body, label } of posts) {
    if (label) thread.appendChild(document.createElement("h2")).textContent = label;
    prune(body, (element) => BESIDE_WORDS.test(namesOf(element)));
    const words = thread.appendChild(document.createElement("div"));
    for (const node of [...body.childNodes]) words.appendChild(node);
  }
  return thread;
}

/** The elements of the name that holds the most text, and any with prose that come before them. */
function postBodiesIn(root: Element, sizeOf: Sizes): Element[] {
  const named: Array<{ element: Element; name: string }> = [];
  for (const element of root.querySelectorAll("div, section, article, td, blockquote")) {
    const name =
      element.getAttribute("itemprop") === "text" ? "text" : POST_BODY.exec(namesOf(element))?.[0];
    if (!name || sizeOf(element).text === 0) continue;
    // The innermost is the body, and the others are its wrappers.
    const outer = named.at(-1)?.element;
    if (outer?.contains(element)) {
      if (
        sizeOf(element).text < sizeOf(outer).text / 4 ||
        element.parentElement?.closest("blockquote")
      ) {
        continue;
      }
      named.pop();
    }
    named.push({ element, name });
  }
  const totals = new Map<string, number>();
  for (const { element, name } of named) {
    totals.set(name, (totals.get(name) ?? 0) + sizeOf(element).text);
  }
  const [[best] = []] = [...totals].sort(([, a], [, b]) => b - a);
  const first = named.findIndex(({ name }) => name === best);
  return named
    .filter(
      ({ element, name }, index) => name === best || (index < first && sizeOf(element).prose > 0),
    )
    .map(({ element }) => element);
}

/** A post may also name who edited it and when, so a marked author wins and a doubtful date is left out. */
function labelOf(post: Element, body: Element): string {
  const around = [...post.querySelectorAll("*")].filter((element) => !body.contains(element));
  const labelsOf = (isWanted: (element: Element) => boolean): string[] =>
    around
      .filter(isWanted)
      .map((element) => lineOf([...element.querySelectorAll("a")].find(lineOf) ?? element))
      .filter((text) => text.length > 1 && text.length <= MAX_LABEL);
  const [marked] = labelsOf((element) => element.getAttribute("itemprop") === "author");
  const [named] = labelsOf((element) => AUTHOR.test(namesOf(element)));
  const [time] = labelsOf(({ localName }) => localName === "time");
  const dates = [...new Set(labelsOf((element) => DATE.test(namesOf(element))))];
  return [marked ?? named, time ?? (dates.length === 1 && dates[0])].filter(Boolean).join(", ");
}

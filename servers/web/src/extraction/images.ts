import { oneLine } from "@org/mcp-shared/text";
import { lineOf } from "../html/dom.ts";

const MAX_ALT = 150;
/** A headline shorter than this is a word that any description may hold. */
const MIN_HEADLINE = 20;

/** An image's address is long, so those that add nothing go: repeats, thumbnails, a product's other sides. */
export function thinImages(content: Element): void {
  const headline = lineOf(content.querySelector("h1"));
  const worded = new Set(
    [...content.querySelectorAll("a[href]")]
      .filter(lineOf)
      .map((link) => link.getAttribute("href")),
  );
  const seen = new Set<string>();
  for (const image of content.querySelectorAll("img")) {
    const alt = image.getAttribute("alt") ?? "";
    const subject =
      headline.length >= MIN_HEADLINE && alt.includes(headline)
        ? headline
        : (image.getAttribute("src") ?? "");
    const isThumbnail = worded.has(image.closest("a")?.getAttribute("href") ?? null);
    // In a table, the same icon in each row is the data.
    if (isThumbnail || (seen.has(subject) && !image.closest("td"))) image.remove();
    else image.setAttribute("alt", oneLine(alt, MAX_ALT));
    seen.add(subject);
  }
}

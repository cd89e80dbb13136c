import { countCodePoints } from "./code-points.ts";
import type { Converted } from "./converted.ts";

const MAX_TITLE = 200;

/** Where the heading that the address's `#fragment` names begins, if the ids are made from titles. */
export function startOfFragment(
  address: string,
  { content, headings }: Converted,
): number | undefined {
  const [, fragment = ""] = address.split("#");
  const wanted = keyOf(new URLSearchParams(`=${fragment}`).get("") ?? "");
  const heading = wanted ? headings.find(({ title }) => keyOf(title) === wanted) : undefined;
  return heading && countCodePoints(content.slice(0, heading.offset));
}

function keyOf(title: string): string {
  return title
    .slice(0, MAX_TITLE)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");
}

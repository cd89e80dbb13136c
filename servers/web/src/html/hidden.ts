import { lineOf } from "./dom.ts";

/** Less text than this is a notice or a loading message, and not a page. */
export const SHELL_LENGTH = 200;
export const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;

/** Removes what a reader never sees. Tabs and folds stay, and so does a page that is yet to be revealed. */
export function removeHidden(body: HTMLElement): void {
  const controlled = new Set(
    [...body.querySelectorAll("[aria-controls]")].map((control) =>
      control.getAttribute("aria-controls"),
    ),
  );
  const places: Array<{ element: Element; place: Text }> = [];
  for (const element of body.querySelectorAll("[hidden], [style]")) {
    const isHidden =
      element.hasAttribute("hidden") || HIDING_STYLE.test(element.getAttribute("style") ?? "");
    const isShown = !isHidden || isFolded(element) || controlled.has(element.id);
    for (const name of ["hidden", "style"]) element.removeAttribute(name);
    if (isShown) continue;
    const place = body.ownerDocument.createTextNode("");
    element.replaceWith(place);
    places.push({ element, place });
  }
  if (places.length === 0) return;
  const main = body.querySelector("main");
  const shell = [body, main].find((region) => region && lineOf(region).length < SHELL_LENGTH);
  // A streamed page arrives hidden, behind a loading message, for a script to reveal.
  for (const { element, place } of shell ? places : []) {
    const belongs = shell?.contains(place) || element.querySelector("h1");
    if (belongs && lineOf(element).length >= SHELL_LENGTH) place.replaceWith(element);
  }
}

function isFolded(element: Element): boolean {
  return (
    element.getAttribute("hidden") === "until-found" ||
    /^(tabpanel|region)$/.test(element.getAttribute("role") ?? "") ||
    /accordion|faq|tab-?pan/i.test(element.getAttribute("class") ?? "")
  );
}

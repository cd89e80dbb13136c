import { textLine } from "./dom.ts";

/** A page with less text than this is an empty shell, with only a notice or a loading message. */
export const SHELL_LENGTH = 200;
export const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;

/**
 * Removes hidden elements. Tabs and collapsed sections are kept, because a reader can open them.
 * So is a page's content that only waits for a script to reveal it.
 */
export function removeHidden(body: HTMLElement): void {
  const controlled = new Set(
    [...body.querySelectorAll("[aria-controls]")].map((control) =>
      control.getAttribute("aria-controls"),
    ),
  );
  const removed: Array<{ element: Element; placeholder: Text }> = [];
  for (const element of body.querySelectorAll("[hidden], [style]")) {
    const isHidden =
      element.hasAttribute("hidden") || HIDING_STYLE.test(element.getAttribute("style") ?? "");
    const isShown = !isHidden || isCollapsed(element) || controlled.has(element.id);
    for (const name of ["hidden", "style"]) element.removeAttribute(name);
    if (isShown) continue;
    const placeholder = body.ownerDocument.createTextNode("");
    element.replaceWith(placeholder);
    removed.push({ element, placeholder });
  }
  if (removed.length === 0) return;
  const main = body.querySelector("main");
  const shell = [body, main].find((region) => region && textLine(region).length < SHELL_LENGTH);
  // A streamed page arrives hidden behind a loading message, so its content is put back.
  for (const { element, placeholder } of shell ? removed : []) {
    const isMainContent = shell?.contains(placeholder) || element.querySelector("h1");
    if (isMainContent && textLine(element).length >= SHELL_LENGTH) placeholder.replaceWith(element);
  }
}

function isCollapsed(element: Element): boolean {
  return (
    element.getAttribute("hidden") === "until-found" ||
    /^(tabpanel|region)$/.test(element.getAttribute("role") ?? "") ||
    /accordion|faq|tab-?pan/i.test(element.getAttribute("class") ?? "")
  );
}

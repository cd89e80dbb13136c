/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
/// <reference path="./css.d.ts" />

/** A new element. Strings among its children become text, so none is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Omit<Partial<HTMLElementTagNameMap[Tag]>, "innerHTML" | "outerHTML">,
  ...children: Array<Node | string>
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

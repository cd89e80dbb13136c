// Converts OpenDocument content. An element that is not known here is searched for text, not skipped.
import {
  BULLET,
  type Cell,
  type Content,
  checkbox,
  HIDDEN,
  labelled,
  link,
  MAX_COLUMN_SPAN,
  paragraph,
  placeholder,
  span,
  table,
} from "../../content/content.ts";
import { renderInline } from "../../content/render.ts";
import { convertMathMl } from "../../markup/mathml.ts";
import {
  child,
  children,
  descendants,
  type Element,
  indexBy,
  type Node,
  textOf,
  toInteger,
} from "../../markup/tree.ts";
import { type Package, resolvePart } from "../../zip/package.ts";
import { ListCounter, Lists, MAX_LEVELS } from "./lists.ts";
import { findDelimiters, type Styles } from "./styles.ts";

/** These elements hold settings, or content that is converted where it is referred to. */
const NOT_TEXT =
  /^(tracked-changes|forms|notes|binary-data|desc|number|change-info|event-listeners|.*-source|.*-decls)$/;

interface Context {
  /** The styles of the enclosing spans and paragraph, nearest first. */
  textStyles: Element[];
  list?: { counter: ListCounter; style: Element | undefined; depth: number } | undefined;
}

export class BodyConverter {
  /** The footnotes and endnotes that have been referred to so far. */
  readonly notes: Content[] = [];
  readonly #package: Package;
  readonly #styles: Styles;
  readonly #changes: Map<string | undefined, Element>;
  readonly #controls: Map<string | undefined, Element>;
  readonly #lists = new Lists();
  readonly #headings = new ListCounter();
  /** The tracked insertion that has started and not yet ended. It may span paragraphs. */
  #insertion: Element | undefined;

  constructor(zip: Package, styles: Styles, body: Element | undefined) {
    this.#package = zip;
    this.#styles = styles;
    this.#changes = indexBy(descendants(body, "changed-region"), "id");
    this.#controls = indexBy(
      descendants(body, "form").flatMap((form) => children(form)),
      "id",
    );
  }

  convert(parent: Element | undefined, context: Context = { textStyles: [] }): Content[] {
    return (parent?.children ?? []).flatMap((node) => this.#convertNode(node, context));
  }

  #convertNode(node: Node, context: Context): Content[] {
    if (typeof node === "string") return this.#format(node.replace(/[ \t\r\n]+/g, " "), context);
    const { name, attributes } = node;
    switch (name) {
      case "p":
      case "h":
        return [this.#convertParagraph(node, context)];
      case "span": {
        const styles = this.#styles.chain("text", attributes["style-name"]);
        return this.convert(node, { textStyles: [...styles, ...context.textStyles] });
      }
      case "s":
        return this.#format(" ".repeat(repeats(attributes.c)), context);
      case "tab":
        return ["\t"];
      case "line-break":
        return ["\n"];
      case "a":
        return link(this.convert(node, context), attributes.href);
      case "list":
        return this.#convertList(node, context);
      case "table":
        return [this.#convertTable(node)];
      case "section":
        return span(this.convert(node), attributes.display === "none" && HIDDEN);
      case "ruby-text":
        return [`(${textOf(node)})`];
      case "note": {
        const marker = `[^${textOf(child(node, "note-citation"))}]`;
        const text = renderInline(this.convert(child(node, "note-body")));
        this.notes.push(paragraph([text], { label: `${marker}:` }));
        return [marker];
      }
      case "annotation": {
        const blocks = children(node).filter((block) => /^(p|list)$/.test(block.name));
        const text = renderInline(this.convert({ ...node, children: blocks }));
        const { open, close } = labelled("Comment", textOf(child(node, "creator")));
        return [open + text + close];
      }
      case "change":
      case "change-start":
      case "change-end":
        return this.#convertChange(node);
      case "frame":
        return this.#convertFrame(node);
      case "control":
        return convertControl(this.#controls.get(attributes.control));
      default:
        return NOT_TEXT.test(name) ? [] : this.convert(node, context);
    }
  }

  #format(text: string, { textStyles }: Context): Content[] {
    const insertion = this.#insertion && labelled("Inserted", authorOf(this.#insertion));
    return span([text], ...findDelimiters(textStyles), insertion);
  }

  #convertParagraph(element: Element, { list }: Context): Content {
    const { attributes } = element;
    const textStyles = this.#styles.chain("paragraph", attributes["style-name"]);
    const content = this.convert(element, { textStyles });
    if (element.name === "p") return paragraph(content, { keepsSpaces: true });
    const level = Math.min(Math.max(toInteger(attributes["outline-level"], 1), 1), MAX_LEVELS);
    const { outline } = this.#styles;
    const listStyle = textStyles
      .map((style) => style.attributes["list-style-name"])
      .find((name) => name !== undefined);
    const isNumbered =
      outline && !list && listStyle !== "" && attributes["is-list-header"] !== "true";
    const label = isNumbered
      ? this.#headings.next(outline, level - 1, attributes["start-value"])
      : "";
    return paragraph(content, { headingLevel: level, label: label === BULLET ? "" : label });
  }

  #convertList(element: Element, { list: outer }: Context): Content[] {
    const list = {
      counter: outer?.counter ?? this.#lists.counterFor(element),
      style: this.#styles.list(element.attributes["style-name"]) ?? outer?.style,
      depth: outer ? outer.depth + 1 : 0,
    };
    return children(element).flatMap((item) => {
      // An item that only holds a deeper list has no label of its own.
      const hasLabel = item.name === "list-item" && children(item)[0]?.name !== "list";
      const label = hasLabel
        ? list.counter.next(list.style, list.depth, item.attributes["start-value"])
        : "";
      const content = this.convert(item, { textStyles: [], list });
      const index = content.findIndex((block) => typeof block !== "string");
      const first = content[index];
      if (typeof first !== "object" || first.kind !== "paragraph") return content;
      return label ? content.with(index, { ...first, label, depth: list.depth }) : content;
    });
  }

  #convertTable(element: Element): Content {
    const rows = descendants(element, "table-row").flatMap((row) => {
      const cells = children(row, "table-cell").flatMap((cell) => {
        const { attributes } = cell;
        return Array<Cell>(repeats(attributes["number-columns-repeated"])).fill({
          content: this.convert(cell),
          columnSpan: toInteger(attributes["number-columns-spanned"], 1),
          rowSpan: toInteger(attributes["number-rows-spanned"], 1),
        });
      });
      return Array<Cell[]>(repeats(row.attributes["number-rows-repeated"])).fill(cells);
    });
    return table(rows);
  }

  #convertChange({ name, attributes }: Element): Content[] {
    const region = this.#changes.get(attributes["change-id"]);
    const insertion = child(region, "insertion");
    if (insertion) this.#insertion = name === "change-start" ? insertion : undefined;
    const deletion = child(region, "deletion");
    if (!deletion || name === "change-end") return [];
    this.#changes.delete(attributes["change-id"]);
    return span([renderInline(this.convert(deletion))], labelled("Deleted", authorOf(deletion)));
  }

  /** A frame lists versions of one thing, best first, such as a formula and a picture of it. */
  #convertFrame(frame: Element): Content[] {
    const [best] = children(frame).filter(({ name }) => name !== "title" && name !== "desc");
    const description = textOf(child(frame, "desc")) || textOf(child(frame, "title"));
    if (!best) return [];
    switch (best.name) {
      case "text-box":
        return frame.attributes.class === "title"
          ? [paragraph([renderInline(this.convert(best))], { headingLevel: 2 })]
          : this.convert(best);
      case "table":
        return [this.#convertTable(best)];
      case "image":
        return [placeholder("Picture", description), renderInline(this.convert(best))];
      default:
        return this.#convertObject(best, description);
    }
  }

  #convertObject(object: Element, description: string): Content[] {
    const { href } = object.attributes;
    const root = href
      ? this.#package.xml(resolvePart("", `${href}/content.xml`))
      : children(object)[0];
    if (root?.name === "math") return [convertMathMl(root)];
    const body = child(root, "body");
    const kind = child(body, "chart") ? "Chart" : "Embedded object";
    return [placeholder(kind, description), ...this.convert(body)];
  }
}

function repeats(count: string | undefined): number {
  return Math.min(Math.max(toInteger(count, 1), 1), MAX_COLUMN_SPAN);
}

function authorOf(change: Element): string {
  return textOf(child(change, "change-info", "creator"));
}

function convertControl(control: Element | undefined): Content[] {
  if (!control) return [];
  const {
    label,
    value,
    "current-value": current,
    "current-state": state,
    "current-selected": selected,
  } = control.attributes;
  if (control.name === "checkbox" || control.name === "radio") {
    return [`${checkbox(state === "checked" || selected === "true")} ${label ?? ""}`];
  }
  const chosen = children(control, "option").find(
    ({ attributes }) => attributes["current-selected"] === "true",
  );
  const text = current ?? chosen?.attributes.label ?? value ?? label;
  return text ? [`[${text}]`] : [];
}

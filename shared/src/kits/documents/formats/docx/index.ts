import { type Content, labelled, paragraph, placeholder } from "../../content/content.ts";
import type { UnnumberedLine } from "../../content/line.ts";
import { renderInline, renderLines } from "../../content/render.ts";
import { children, type Element, indexBy } from "../../markup/tree.ts";
import { Part } from "../../ooxml/part.ts";
import { Package } from "../../zip/package.ts";
import { type Context, convertChildren } from "./body.ts";
import { Numbering } from "./numbering.ts";
import { Styles } from "./styles.ts";

/** The footnotes, the endnotes or the comments of a document. */
interface Notes {
  part: Part;
  byId: Map<string | undefined, Element>;
  count: number;
}

/** Yields the page headers, the body, the footnotes and endnotes, and the page footers. */
export function readLines(bytes: Buffer): Iterable<UnnumberedLine> {
  const main = Part.main(new Package(bytes), "word/document.xml");
  const notesByReference = new Map<string, Notes>();
  for (const kind of ["footnote", "endnote", "comment"]) {
    const part = main.only(`${kind}s`);
    const byId = indexBy(children(part.xml()), "id");
    notesByReference.set(`${kind}Reference`, { part, byId, count: 0 });
  }
  const noteTexts: Content[] = [];

  const refer = ({ name, attributes: { id } }: Element): Content[] => {
    const notes = notesByReference.get(name);
    const note = notes?.byId.get(id);
    if (!notes || !note) return [];
    // Each note is used once, so that a note that refers to itself ends.
    notes.byId.delete(id);
    const text = renderInline(convertChildren(note, { ...context, part: notes.part }));
    if (name === "commentReference") {
      const { open, close } = labelled("Comment", note.attributes.author);
      return [open + text + close];
    }
    notes.count += 1;
    const marker = `[^${name === "endnoteReference" ? "e" : ""}${notes.count}]`;
    noteTexts.push(paragraph([text], { label: `${marker}:` }));
    return [marker];
  };
  const context: Context = {
    part: main,
    styles: new Styles(main.only("styles").xml()),
    numbering: new Numbering(main.only("numbering").xml()),
    paragraphStyles: [],
    refer,
  };
  const convertMargins = (kind: "header" | "footer"): Content[] => {
    const texts = main
      .related(kind)
      .map((part) => renderInline(convertChildren(part.xml(), { ...context, part })));
    const distinct = [...new Set(texts)].filter(Boolean);
    return distinct.map((text) => paragraph([placeholder(`Page ${kind}`, text)]));
  };

  const body = convertChildren(main.requireXml(), context);
  return renderLines([
    ...convertMargins("header"),
    ...body,
    ...noteTexts,
    ...convertMargins("footer"),
  ]);
}

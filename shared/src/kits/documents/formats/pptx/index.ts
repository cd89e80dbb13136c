import { type Content, labelled, paragraph, span } from "../../content/content.ts";
import { damaged } from "../../content/errors.ts";
import type { UnnumberedLine } from "../../content/line.ts";
import { renderInline } from "../../content/render.ts";
import { renderSlides, type Slide } from "../../content/slides.ts";
import { child, children, descendants, type Element, indexBy, textOf } from "../../markup/tree.ts";
import { Part } from "../../ooxml/part.ts";
import { convertTextBody, isOn } from "../../ooxml/text.ts";
import { Package } from "../../zip/package.ts";
import { convertShapes, placeholderOf, shapesOf } from "./shapes.ts";

/** A notes page repeats these placeholders from its master, and they are no part of the notes. */
const NOTES_MARGINS = /^(sldImg|sldNum|hdr|ftr|dt)$/;

export function readLines(bytes: Buffer): Iterable<UnnumberedLine> {
  return renderSlides(readSlides(Part.main(new Package(bytes), "ppt/presentation.xml")));
}

function* readSlides(main: Part): Generator<Slide> {
  const authorLists = [...main.related("commentAuthors"), ...main.related("authors")];
  const authors = indexBy(
    authorLists.flatMap((part) => children(part.xml())),
    "id",
  );
  const templates = new Map<string, Element | undefined>();

  for (const { attributes } of children(child(main.requireXml(), "sldIdLst"))) {
    const part = main.follow(attributes.id);
    if (!part) throw damaged("one of its slides is missing");
    const slide = part.requireXml();
    const templateText: Content[] = [];
    // Many slides share a layout and a master, whose own text is given with the first of them.
    const [layout, master] = findTemplates(part).map((template) => {
      if (!templates.has(template.name)) {
        templates.set(template.name, template.xml());
        templateText.push(convertTemplate(templates.get(template.name), template));
      }
      return templates.get(template.name);
    });
    const shapes = convertShapes(shapesOf(slide), { part, layout, master });
    yield {
      content: [...shapes, ...templateText, ...convertComments(part, authors)],
      notes: part.related("notesSlide").flatMap(convertNotes),
      isHidden: !isOn(slide.attributes.show ?? "1"),
    };
  }
}

function findTemplates(slide: Part): Part[] {
  return slide
    .related("slideLayout")
    .flatMap((layout) => [layout, ...layout.related("slideMaster")]);
}

function convertTemplate(template: Element | undefined, part: Part): Content {
  const texts = descendants(template, "sp").filter((shape) => !placeholderOf(shape));
  return paragraph(
    span([renderInline(convertShapes(texts, { part }))], labelled("Slide template")),
  );
}

function convertNotes(part: Part): Content[] {
  const shapes = shapesOf(part.xml()).filter(
    (shape) => !NOTES_MARGINS.test(placeholderOf(shape)?.type ?? ""),
  );
  return convertShapes(shapes, { part });
}

function convertComments(slide: Part, authors: Map<string | undefined, Element>): Content[] {
  return slide.related("comments").flatMap((part) =>
    children(part.xml(), "cm")
      .flatMap((comment) => [comment, ...descendants(comment, "reply")])
      .map((comment) => {
        // Comments are plain text in older files, and formatted text in newer ones.
        const text = [
          textOf(child(comment, "text")),
          ...convertTextBody(child(comment, "txBody"), part),
        ];
        const author = authors.get(comment.attributes.authorId)?.attributes.name;
        return paragraph(span([renderInline(text)], labelled("Comment", author)));
      }),
  );
}

// Reads OpenDocument texts (ODT) and presentations (ODP), which share nearly all their markup.
import { type Content, paragraph, placeholder } from "../../content/content.ts";
import { encrypted } from "../../content/errors.ts";
import type { UnnumberedLine } from "../../content/line.ts";
import { renderInline, renderLines } from "../../content/render.ts";
import { renderSlides, type Slide } from "../../content/slides.ts";
import { child, children, descendants, type Element } from "../../markup/tree.ts";
import { Package } from "../../zip/package.ts";
import { BodyConverter } from "./body.ts";
import { findProperty, Styles } from "./styles.ts";

export function readLines(bytes: Buffer): Iterable<UnnumberedLine> {
  const zip = new Package(bytes);
  if (zip.text("META-INF/manifest.xml")?.includes("encryption-data")) throw encrypted();
  const root = zip.requireXml("content.xml");
  const stylesRoot = zip.xml("styles.xml");
  // Each of the two parts has automatic styles of its own, and their names may be the same.
  const stylesOf = (part: Element | undefined): Styles =>
    new Styles([child(stylesRoot, "styles"), child(part, "automatic-styles")]);
  const styles = stylesOf(root);
  const [body] = children(child(root, "body"));
  const converter = new BodyConverter(zip, styles, body);
  if (body?.name === "presentation") {
    return renderSlides(
      children(body, "page").map((page) => convertSlide(page, converter, styles)),
    );
  }

  const margins = new BodyConverter(zip, stylesOf(stylesRoot), undefined);
  const convertMargins = (kind: "header" | "footer"): Content[] => {
    const texts = descendants(stylesRoot, "master-page")
      .flatMap((page) => children(page).filter(({ name }) => name.startsWith(kind)))
      .map((margin) => renderInline(margins.convert(margin)));
    const distinct = [...new Set(texts)].filter(Boolean);
    return distinct.map((text) => paragraph([placeholder(`Page ${kind}`, text)]));
  };
  const content = converter.convert(body);
  return renderLines([
    ...convertMargins("header"),
    ...content,
    ...converter.notes,
    ...convertMargins("footer"),
  ]);
}

function convertSlide(page: Element, converter: BodyConverter, styles: Styles): Slide {
  const convertShapes = (parent: Element | undefined): Content[] =>
    children(parent)
      .filter(({ attributes }) => attributes.class !== "page-number")
      .map((shape) => paragraph(converter.convert({ ...page, children: [shape] })));
  const pageStyles = styles.chain("drawing-page", page.attributes["style-name"]);
  return {
    content: convertShapes(page),
    notes: convertShapes(child(page, "notes")),
    isHidden: findProperty(pageStyles, "drawing-page-properties", "visibility") === "hidden",
  };
}

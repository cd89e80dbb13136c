import { UnsupportedInputError } from "../../workers/jobs.ts";
import { type Content, paragraph, placeholder } from "../content/content.ts";
import { damaged } from "../content/errors.ts";
import type { UnnumberedLine } from "../content/line.ts";
import { renderLines } from "../content/render.ts";
import { convertHtml } from "../markup/html.ts";
import { child, children, descendants, type Element, indexBy, textOf } from "../markup/tree.ts";
import { Package, resolvePart } from "../zip/package.ts";

/** A chapter may have any name, so all parts are unpacked but those that are known to be media. */
const MEDIA = /\.(jpe?g|png|gif|webp|[ot]tf|woff2?|mp[34]|m4[av]|ogg|webm)$/i;
const METADATA = { title: "Title", creator: "Author", publisher: "Publisher", date: "Date" };

/** Yields the book's title and authors, and then its chapters in reading order. */
export function readLines(bytes: Buffer): Iterable<UnnumberedLine> {
  const zip = new Package(bytes, (name) => !MEDIA.test(name));
  const [rootFile] = descendants(zip.requireXml("META-INF/container.xml"), "rootfile");
  const indexName = rootFile?.attributes["full-path"];
  if (!indexName) throw damaged("it has no list of chapters");
  const index = zip.requireXml(indexName);
  const items = indexBy(children(child(index, "manifest")), "id");
  // Fonts are often encrypted in a book whose text is not.
  const encryptedParts = descendants(zip.xml("META-INF/encryption.xml"), "CipherReference").map(
    ({ attributes }) => resolvePart("", attributes.URI ?? ""),
  );

  const chapters = children(child(index, "spine"), "itemref").map(({ attributes: { idref } }) => {
    const name = resolvePart(indexName, items.get(idref)?.attributes.href ?? idref ?? "");
    if (encryptedParts.includes(name)) {
      throw new UnsupportedInputError(
        "is encrypted with DRM",
        "Ask the user for a copy without DRM.",
      );
    }
    const html = zip.text(name);
    const gap = placeholder(MEDIA.test(name) ? "Picture" : "Missing chapter", name);
    return paragraph(html === undefined ? [gap] : convertHtml(html));
  });
  return renderLines([convertMetadata(child(index, "metadata")), ...chapters]);
}

function convertMetadata(metadata: Element | undefined): Content {
  return paragraph(
    Object.entries(METADATA).flatMap(([name, label]) =>
      descendants(metadata, name).map((element) => `${label}: ${textOf(element).trim()}\n`),
    ),
  );
}

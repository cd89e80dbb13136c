import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { decodeText } from "../../../util/text/decode.ts";
import { damaged } from "../content/errors.ts";
import { type Element, parseXml } from "../markup/tree.ts";
import { unzipXmlParts } from "./archive.ts";

/** The text parts of a document that is a ZIP archive. Names are compared in any letter case. */
export class Package {
  readonly #parts = new Map<string, Buffer>();

  /** `isWanted` picks the parts to unpack, which by default are those in XML. */
  constructor(bytes: Buffer, isWanted?: (name: string) => boolean) {
    for (const [name, part] of Object.entries(unzipXmlParts(bytes, isWanted))) {
      this.#parts.set(toKey(name), Buffer.from(part.buffer, part.byteOffset, part.length));
    }
  }

  text(name: string): string | undefined {
    const part = this.#parts.get(toKey(name));
    return part && decodeText(part);
  }

  /** Parses a part that the document may lack. */
  xml(name: string): Element | undefined {
    const text = this.text(name);
    if (!text) return undefined;
    const root = parseXml(text);
    if (!root) throw damaged(`its part ${name} is cut short`);
    return root;
  }

  requireXml(name: string): Element {
    const root = this.xml(name);
    if (!root) throw damaged(`its part ${name} is missing`);
    return root;
  }
}

function toKey(name: string): string {
  return name.replaceAll("\\", "/").toLowerCase();
}

/** Returns the name of the part that `reference`, a relative URL in the part `from`, leads to. */
export function resolvePart(from: string, reference: string): string {
  return posix.resolve("/", posix.dirname(from), unescapeUrl(reference)).slice(1);
}

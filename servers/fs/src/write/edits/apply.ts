import { ToolError } from "@org/mcp-shared";
import { formatBytes, sliceText } from "@org/mcp-shared/text";
import type { Codec } from "../../read/text/codecs.ts";
import { Decoded } from "../../read/text/decoded.ts";
import type { Format } from "../../read/text/format.ts";
import { TimeSlices } from "../../sandbox/time-slices.ts";
import { lineBreakRestorer, normalizeLineBreaks } from "./line-breaks.ts";
import { type Edit, findReplacements, type Replacement } from "./match.ts";
import { Revision } from "./revision.ts";

const MAX_EDITED_BYTES = 32 * 1024 * 1024;

interface EditResult {
  bytes: Buffer;
  /** The text before and after the edits, with `\n` for every line break. */
  before: string;
  after: string;
}

export function checkEditedSize(size: number): void {
  if (size <= MAX_EDITED_BYTES) return;
  throw new ToolError(
    "too_large",
    `A file may have ${formatBytes(MAX_EDITED_BYTES)} at most, before and after an edit.`,
    { hint: "Ask the user to change it with another program." },
  );
}

/**
 * Applies edits in order. The new bytes are spliced into the old ones, so no other byte can change.
 */
export async function applyEdits(
  original: Buffer,
  format: Format,
  edits: Edit[],
  signal: AbortSignal,
): Promise<EditResult> {
  const slices = new TimeSlices(signal);
  const body = original.subarray(format.start);
  const decoded = new Decoded(body, format);
  const revision = new Revision(normalizeLineBreaks(decoded.text, format));
  for (const edit of edits) {
    if (slices.isExpired) await slices.next();
    const oldText = normalizeLineBreaks(edit.oldText, format);
    const newText = normalizeLineBreaks(edit.newText, format);
    const found = findReplacements(revision.text, { ...edit, oldText, newText });
    // Every character takes at least one byte, so this check refuses an oversized text before it is
    // built.
    checkEditedSize(
      found.reduce((length, each) => length + lengthChange(each), revision.text.length),
    );
    revision.apply(found.map((each) => trimUnchanged(each, revision.text)));
  }
  const restoreLineBreaks = lineBreakRestorer(decoded.text, format);
  const cursor = decoded.cursor();
  const parts = [original.subarray(0, format.start)];
  let copied = 0;
  for (const replacement of revision.replacements()) {
    if (slices.isExpired) await slices.next();
    const { start, end, text } = restoreLineBreaks(replacement);
    const { offset, codec } = cursor(start);
    parts.push(body.subarray(copied, offset), encodeExactly(text, codec));
    copied = cursor(end).offset;
  }
  const bytes = Buffer.concat([...parts, body.subarray(copied)]);
  checkEditedSize(bytes.length);
  return { bytes, before: revision.original, after: revision.text };
}

function lengthChange({ start, end, text }: Replacement): number {
  return text.length - (end - start);
}

/**
 * Shrinks a replacement to the part that differs. The context that an edit only repeats then keeps
 * its own line breaks and bytes.
 */
function trimUnchanged({ start, end, text }: Replacement, source: string): Replacement {
  const maxLength = Math.min(end - start, text.length);
  let prefix = 0;
  while (prefix < maxLength && text[prefix] === source[start + prefix]) prefix += 1;
  prefix = sliceText(text, prefix).length;
  let suffix = 0;
  while (suffix < maxLength - prefix && text.at(-1 - suffix) === source[end - 1 - suffix])
    suffix += 1;
  if (!text.slice(text.length - suffix).isWellFormed()) suffix -= 1;
  return {
    start: start + prefix,
    end: end - suffix,
    text: text.slice(prefix, text.length - suffix),
  };
}

export function encodeExactly(text: string, codec: Codec): Buffer {
  const bytes = codec.encode(text);
  if (codec.decode(bytes) === text) return bytes;
  const lacking = [...text].find(
    (character) => codec.decode(codec.encode(character)) !== character,
  );
  throw new ToolError("unsupported", `The file is in ${codec.name}, which has no "${lacking}".`, {
    hint: "Nothing was changed. Do without that character, or save the whole file as UTF-8 with write_file.",
  });
}

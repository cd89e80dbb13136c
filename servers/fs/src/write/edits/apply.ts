import { ToolError } from "@org/mcp-shared";
import { formatBytes, sliceText } from "@org/mcp-shared/text";
import { type Codec, DecodedText, type EncodingReport } from "../../read/text/codec.ts";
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
  report: EncodingReport;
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
  const decoded = new DecodedText(body, format.codec);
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
  const newBody = await splice(body, decoded, revision, format, slices);
  const bytes = Buffer.concat([original.subarray(0, format.start), newBody]);
  checkEditedSize(bytes.length);
  return { bytes, before: revision.original, after: revision.text, report: decoded.report };
}

/** Copies `body`, with the ranges that `revision` replaces encoded anew. */
async function splice(
  body: Buffer,
  decoded: DecodedText,
  revision: Revision,
  format: Format,
  slices: TimeSlices,
): Promise<Buffer> {
  const { codec } = format;
  const restoreLineBreaks = lineBreakRestorer(decoded.text, format);
  const cursor = decoded.cursor();
  const parts: Buffer[] = [];
  let expected = "";
  let copiedBytes = 0;
  let copiedText = 0;
  for (const replacement of revision.replacements()) {
    if (slices.isExpired) await slices.next();
    const { start, end, text } = restoreLineBreaks(replacement);
    parts.push(body.subarray(copiedBytes, cursor(start)), encodeExactly(text, codec));
    expected += decoded.text.slice(copiedText, start) + text;
    copiedBytes = cursor(end);
    copiedText = end;
  }
  const bytes = Buffer.concat([...parts, body.subarray(copiedBytes)]);
  // An invalid byte beside an edit can join the new bytes and form another character.
  if (codec.decode(bytes) === expected + decoded.text.slice(copiedText)) return bytes;
  throw new ToolError(
    "unsupported",
    `The file has bytes that are not valid ${codec.name}, and the edit would change their meaning.`,
    {
      hint: 'Nothing was changed. Give edit_file the right "encoding", or save the whole file with write_file.',
    },
  );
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
  while (suffix < maxLength - prefix && text.at(-1 - suffix) === source[end - 1 - suffix]) {
    suffix += 1;
  }
  if (!text.slice(text.length - suffix).isWellFormed()) suffix -= 1;
  return {
    start: start + prefix,
    end: end - suffix,
    text: text.slice(prefix, text.length - suffix),
  };
}

/** Encodes `text`, or throws if the encoding lacks one of its characters. */
export function encodeExactly(text: string, codec: Codec): Buffer {
  const bytes = codec.encode(text);
  if (codec.decode(bytes) === text) return bytes;
  const lacking = [...text].find(
    (character) => codec.decode(codec.encode(character)) !== character,
  );
  throw new ToolError("unsupported", `The file is in ${codec.name}, which has no "${lacking}".`, {
    hint: 'Nothing was changed. Do without that character, give edit_file the right "encoding", or save the whole file as UTF-8 with write_file.',
  });
}

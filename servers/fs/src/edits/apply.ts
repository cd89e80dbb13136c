import { ToolError } from "@org/mcp-shared";
import { formatBytes, sliceText } from "@org/mcp-shared/text";
import { TimeSlices } from "../scheduling/time-slices.ts";
import type { Codec } from "../text/codecs.ts";
import { Decoded } from "../text/decoded.ts";
import type { Format } from "../text/format.ts";
import { type Edit, findReplacements, type Replacement } from "./match.ts";
import { respellerFor, toPlain } from "./plain-text.ts";
import { Revision } from "./revision.ts";

const MAX_EDITED_BYTES = 32 * 1024 * 1024;

interface Edited {
  bytes: Buffer;
  /** The text before and after, with `\n` for every line break. */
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

/** Applies edits in order. New bytes are spliced in, so those around them cannot change. */
export async function applyEdits(
  original: Buffer,
  format: Format,
  edits: Edit[],
  signal: AbortSignal,
): Promise<Edited> {
  const slices = new TimeSlices(signal);
  const body = original.subarray(format.start);
  const decoded = new Decoded(body, format);
  const revision = new Revision(toPlain(decoded.text, format));
  for (const edit of edits) {
    if (slices.isUsedUp) await slices.next();
    const [oldText, newText] = [toPlain(edit.oldText, format), toPlain(edit.newText, format)];
    const found = findReplacements(revision.text, { ...edit, oldText, newText });
    // A character takes a byte at least, so this refuses a runaway text before it is built.
    checkEditedSize(found.reduce((length, one) => length + growthOf(one), revision.text.length));
    revision.apply(found.map((one) => narrowed(one, revision.text)));
  }
  const [respell, cursor] = [respellerFor(decoded.text, format), decoded.cursor()];
  const parts = [original.subarray(0, format.start)];
  let copied = 0;
  for (const replacement of revision.replacements()) {
    if (slices.isUsedUp) await slices.next();
    const { start, end, text } = respell(replacement);
    const { offset, codec } = cursor(start);
    parts.push(body.subarray(copied, offset), encodeExactly(text, codec));
    copied = cursor(end).offset;
  }
  const bytes = Buffer.concat([...parts, body.subarray(copied)]);
  checkEditedSize(bytes.length);
  return { bytes, before: revision.original, after: revision.text };
}

function growthOf({ start, end, text }: Replacement): number {
  return text.length - (end - start);
}

/** Leaves out the context that an edit only repeats, which so keeps its own line breaks and bytes. */
function narrowed({ start, end, text }: Replacement, whole: string): Replacement {
  const most = Math.min(end - start, text.length);
  let lead = 0;
  while (lead < most && text[lead] === whole[start + lead]) lead += 1;
  lead = sliceText(text, lead).length;
  let trail = 0;
  while (trail < most - lead && text.at(-1 - trail) === whole[end - 1 - trail]) trail += 1;
  if (!text.slice(text.length - trail).isWellFormed()) trail -= 1;
  return { start: start + lead, end: end - trail, text: text.slice(lead, text.length - trail) };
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

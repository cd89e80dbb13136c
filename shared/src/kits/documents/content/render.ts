// Writes content as lines of text. docs/documents.md lists the notation.
import {
  type Content,
  type Paragraph,
  type Span,
  SUBSCRIPT,
  SUPERSCRIPT,
  type Table,
} from "./content.ts";
import type { UnnumberedLine } from "./line.ts";

/** Stands for a line break where the text has to stay on one line, as in a table's cell. */
const LINE_BREAK = " ↵ ";
/** These superscripts mean the same on the baseline, as in "1st". */
const DECORATIVE_SUPERSCRIPT = /^(st|nd|rd|th|[®™©°*∗†‡§]+)$/;

/** A finished paragraph or table. */
interface Block {
  text: string;
  kind?: "list item" | "table" | undefined;
  headingLevel?: number | undefined;
}

/** Text that is not yet part of a block, or a block. */
type Piece = string | Block;

/** Renders content with an empty line between blocks, but none between the items of a list. */
export function* renderLines(content: Content[]): Generator<UnnumberedLine> {
  let previous: Block | undefined;
  for (const block of toBlocks(toPieces(content))) {
    const continuesList = block.kind === "list item" && previous?.kind === "list item";
    if (previous && !continuesList) yield { text: "" };
    const { headingLevel } = block;
    for (const text of block.text.split("\n")) {
      yield headingLevel ? { text, headingLevel } : { text };
    }
    previous = block;
  }
}

/** Renders content on one line, without tabs. */
export function renderInline(content: Content[]): string {
  return toBlocks(toPieces(content))
    .map(({ text, kind }) => text.replaceAll("\t", kind === "table" ? " | " : " ").trim())
    .join("\n")
    .replace(/\n\s*/g, LINE_BREAK);
}

function toPieces(content: Content[]): Piece[] {
  const pieces: Piece[] = [];
  const items = mergeSpans(content);
  for (const [index, item] of items.entries()) {
    if (typeof item === "string") {
      pieces.push(item);
    } else if (item.kind === "span") {
      pieces.push(...renderSpan(item, items[index + 1]));
    } else {
      // The empty block ends the text before it, even if the paragraph or table has no text.
      pieces.push({ text: "" });
      const blocks = item.kind === "table" ? renderTable(item) : renderParagraph(item);
      for (const block of blocks) pieces.push(block);
    }
  }
  return pieces;
}

/** Editors split text into runs at any point, so neighbouring spans of one kind become one. */
function mergeSpans(content: Content[]): Content[] {
  const merged: Content[] = [];
  for (const item of content) {
    const last = merged.at(-1);
    if (!isSpan(item)) {
      if (item) merged.push(item);
    } else if (isSpan(last) && last.open === item.open && last.close === item.close) {
      last.content.push(...item.content);
    } else {
      merged.push({ ...item, content: [...item.content] });
    }
  }
  return merged;
}

function isSpan(item: Content | undefined): item is Span {
  return typeof item === "object" && item.kind === "span";
}

/** Joins the text between blocks into blocks of its own, and drops the blocks that are empty. */
function toBlocks(pieces: Piece[], keepsSpaces = false): Block[] {
  const blocks: Block[] = [];
  let text = "";
  for (const piece of [...pieces, { text: "" }]) {
    if (typeof piece === "string") {
      text += piece;
      continue;
    }
    const spaced = keepsSpaces ? text : text.replace(/ +/g, " ").replace(/^ | $/gm, "");
    if (spaced.trim()) blocks.push({ text: spaced.replace(/^\n+/, "").trimEnd() });
    if (piece.text) blocks.push(piece);
    text = "";
  }
  return blocks;
}

function renderSpan(span: Span, next: Content | undefined): Piece[] {
  const pieces = toPieces(span.content);
  if (pieces.every((piece) => typeof piece === "string")) {
    const text = pieces.join("");
    const core = text.trim();
    return [core ? text.replace(core, () => delimit(core, span, next)) : text];
  }
  const blocks = toBlocks(pieces);
  return blocks.map((block, index) => ({
    ...block,
    text:
      (index === 0 ? span.open : "") + block.text + (index === blocks.length - 1 ? span.close : ""),
  }));
}

function delimit(text: string, { open, close }: Span, next: Content | undefined): string {
  if (open === SUPERSCRIPT.open && DECORATIVE_SUPERSCRIPT.test(text)) return text;
  if (open === SUPERSCRIPT.open || open === SUBSCRIPT.open) {
    // The braces are needed only where the end of the script would be unclear, as in H_{2}O.
    const runsOn = typeof next === "string" && /^([\p{L}\p{N}]|[.,]\d)/u.test(next);
    if (/^[-−+]?[\p{L}\p{N}]+$/u.test(text) && !runsOn) return open.charAt(0) + text;
  }
  const showsOwnAddress = close === `](${text})` || close === `](mailto:${text})`;
  return showsOwnAddress ? text : open + text + close;
}

function renderParagraph(paragraph: Paragraph): Block[] {
  const { content, headingLevel, label, depth = 0, keepsSpaces } = paragraph;
  const blocks = toBlocks(toPieces(content), keepsSpaces);
  const [first] = blocks;
  if (!first) return [];
  const prefix = label ? `${label} ` : "";
  if (headingLevel) {
    const text = `${"#".repeat(headingLevel)} ${prefix}${first.text.replace(/\s+/g, " ").trim()}`;
    return blocks.with(0, { text, headingLevel });
  }
  if (!label) return blocks;
  return blocks.with(0, { text: "  ".repeat(depth) + prefix + first.text, kind: "list item" });
}

function renderTable({ rows }: Table): Block[] {
  // A table of one column is a frame around ordinary paragraphs.
  if (rows.every((row) => row.length <= 1)) {
    return rows.flat().flatMap((cell) => toBlocks(toPieces(cell)));
  }
  const lines = rows.map((row) => row.map(renderInline).join("\t").trimEnd());
  return [{ text: lines.filter(Boolean).join("\n"), kind: "table" }];
}

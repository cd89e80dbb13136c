import { ToolError } from "@org/mcp-shared";
import { printable } from "../folders/entries.ts";
import { doubtAbout } from "./doubt.ts";
import type { Wanted } from "./expand.ts";
import type { Reader } from "./reader.ts";

/** A line, or a stretch of a long one. */
const PIECE = /[^\n]{0,100}\n|[^\n]{1,100}/gu;

type Position = { startIndex: number; offset: number };

/** A bit of output after which reading can resume. */
interface Piece {
  text: string;
  after: Position;
}

/** Files one after the other, each under its name, until there is more than `maxCharacters`. */
export async function readSeveral(
  reader: Reader,
  wanted: Wanted[],
  { from, maxCharacters }: { from: Position; maxCharacters: number },
  signal: AbortSignal,
): Promise<Piece[]> {
  const pieces: Piece[] = [];
  let room = maxCharacters;
  const add = (text: string, startIndex: number, offset: number): void => {
    pieces.push({ text, after: { startIndex, offset } });
    room -= text.length;
  };

  for (const [index, { requested, failure }] of wanted.entries()) {
    if (index < from.startIndex) continue;
    if (room < 0) break;
    signal.throwIfAborted();
    const offset = index === from.startIndex ? from.offset : 0;
    const label = `${index > 0 ? "\n---\n" : ""}${printable(requested)}:`;
    try {
      if (failure) throw failure;
      const excerpt = await reader.excerpt(requested, { offset, maxCharacters: room }, signal);
      const offsetOf = excerpt.offsets();
      let heading = offset > 0 ? "" : `${label}\n`;
      for (const { 0: text, index: start } of excerpt.text.matchAll(PIECE)) {
        add(heading + text, index, offsetOf(start + text.length));
        heading = "";
        if (room < 0) return pieces;
      }
      add(`${heading}${doubtAbout(excerpt.text, excerpt.encoding)}\n`, index + 1, 0);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      add(`${label} Error - ${error.message}`, index + 1, 0);
    }
  }
  return pieces;
}

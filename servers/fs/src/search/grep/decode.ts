// Decodes the lines that ripgrep printed. ripgrep converts some files to UTF-8 and prints others as
// they are, without saying which, so each file on a page is looked at once more.
import { isUtf8 } from "node:buffer";
import { ToolError } from "@org/mcp-shared";
import {
  type Codec,
  DecodedText,
  detectCodec,
  type EncodingReport,
  UTF8,
} from "../../read/text/codec.ts";
import { detectFormat } from "../../read/text/format.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { decodeLine, type RawLine } from "./output.ts";

const LINE_BREAK = Buffer.from("\n");

export interface Match<Line = string> extends EncodingReport {
  path: string;
  line: number;
  text: Line;
  before?: Line[] | undefined;
  after?: Line[] | undefined;
}

export async function decodeMatches(
  sandbox: Sandbox,
  matches: Array<Match<RawLine>>,
): Promise<Match[]> {
  const decoded: Match[] = [];
  for (const path of new Set(matches.map((match) => match.path))) {
    const inFile = matches.filter((match) => match.path === path);
    const lines = inFile.flatMap(({ text, before = [], after = [] }) => [
      ...before,
      text,
      ...after,
    ]);
    const printed = Buffer.concat(lines.flatMap(({ bytes }) => [bytes, LINE_BREAK]));
    const fileCodec =
      (await detectFileCodec(sandbox, path)) ?? (await detectCodec(printed)) ?? UTF8;
    const codec = isUtf8(printed) ? UTF8 : fileCodec;
    const report: EncodingReport = {
      ...new DecodedText(printed, codec).report,
      assumedEncoding: fileCodec === UTF8 ? undefined : fileCodec.name,
    };
    const decode = (line: RawLine): string => decodeLine(line, codec);
    for (const { line, text, before, after } of inFile) {
      const context = { before: before?.map(decode), after: after?.map(decode) };
      decoded.push({ path, line, text: decode(text), ...context, ...report });
    }
  }
  return decoded;
}

/** Returns `undefined` if the file's start does not show the encoding, or cannot be read. */
async function detectFileCodec(sandbox: Sandbox, path: string): Promise<Codec | undefined> {
  try {
    const format = await sandbox.readingFile(path, detectFormat, { decompress: true });
    return format?.isTentative ? undefined : format?.codec;
  } catch (error) {
    if (error instanceof ToolError) return undefined;
    throw error;
  }
}

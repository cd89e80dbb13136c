import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { nearMiss, systemCodeOf, ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import { foldSymbol, isSymbol } from "../market/symbols.ts";

const MAX_FILE_BYTES = 16 * 1024 * 1024;
const EXTENSION = /\.(csv|tsv|txt)$/i;
const SUGGESTED = 10;
/** The coarsest clock of a file system, which is FAT's. */
const CLOCK_STEP_MS = 2000;

/** The symbol that a file or a ticker cell stands for. Stooq writes `AAPL` as `aapl.us`. */
export function symbolOf(text: string): string {
  return foldSymbol(text).replace(/\.US$/, "");
}

/** The file names in `folder` by symbol. A symbol is only ever looked up here, never made a path. */
export async function listFiles(folder: string): Promise<Map<string, string[]>> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw new ToolError("not_configured", `${folder} cannot be listed (${systemCodeOf(error)}).`, {
      hint: "Ask the user to point --csv-dir at a folder of SYMBOL.csv files.",
    });
  });
  const files = new Map<string, string[]>();
  for (const entry of entries) {
    const symbol = symbolOf(entry.name.replace(EXTENSION, ""));
    if (entry.isDirectory() || !EXTENSION.test(entry.name) || !isSymbol(symbol)) continue;
    files.set(symbol, [...(files.get(symbol) ?? []), entry.name]);
  }
  return files;
}

export async function findFile(folder: string, symbol: string): Promise<string> {
  const files = await listFiles(folder);
  const names = files.get(symbolOf(symbol)) ?? [];
  const preferred = names.filter((name) => /\.csv$/i.test(name));
  const [file, rival] = preferred.length > 0 ? preferred : names;
  if (rival) {
    throw new ToolError("conflict", `Both ${file} and ${rival} stand for ${symbol}.`, {
      hint: "Ask the user to remove or rename one of them.",
    });
  }
  if (file) return file;
  const meant = nearMiss(symbol, files.keys());
  const some = [...files.keys()].slice(0, SUGGESTED).join(", ") || "none";
  throw new ToolError("not_found", `The CSV folder has no ${symbol}.csv.`, {
    hint: meant
      ? `Did you mean ${meant}?`
      : `Check the symbol. Those with a file include: ${some}.`,
  });
}

export interface CheckedFile {
  /** Changes with the content. A file written a moment ago has none: it could change again unseen. */
  version: string | undefined;
  size: number;
  read(): Promise<Buffer>;
}

/** Checks that `file` is a regular one inside `folder`, and not too large. */
export async function checkFile(folder: string, file: string): Promise<CheckedFile> {
  const refuse = (error: unknown): never => {
    if (error instanceof ToolError) throw error;
    throw new ToolError("permission_denied", `${file} cannot be read (${systemCodeOf(error)}).`, {
      hint: "Ask the user to check the file, and to close any program that has locked it.",
    });
  };
  try {
    const path = await realpath(join(folder, file));
    const route = relative(await realpath(folder), path);
    if (route.split(sep)[0] === ".." || isAbsolute(route)) {
      throw new ToolError("permission_denied", `${file} is a link that leaves the CSV folder.`, {
        hint: "Ask the user to copy the file into the folder.",
      });
    }
    const facts = await stat(path);
    if (!facts.isFile()) throw new ToolError("unsupported", `${file} is not a regular file.`);
    if (facts.size > MAX_FILE_BYTES) {
      const limit = formatBytes(MAX_FILE_BYTES);
      throw new ToolError(
        "too_large",
        `${file} has ${facts.size} bytes, over the limit of ${limit}.`,
        { hint: "Ask the user to keep fewer rows in it." },
      );
    }
    const isSettled = Date.now() - facts.mtimeMs > CLOCK_STEP_MS;
    return {
      version: isSettled ? [facts.ino, facts.size, facts.mtimeMs, facts.ctimeMs].join() : undefined,
      size: facts.size,
      read: () => readFile(path).catch(refuse),
    };
  } catch (error) {
    return refuse(error);
  }
}

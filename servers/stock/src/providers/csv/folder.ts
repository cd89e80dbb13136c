import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { nearMiss, systemCodeOf, ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import { isSymbol, normalizeSymbol } from "../../market/symbols.ts";

const MAX_FILE_BYTES = 16 * 1024 * 1024;
const EXTENSION = /\.(csv|tsv|txt)$/i;
const MAX_SUGGESTIONS = 10;
/** The coarsest resolution of a modification time on any file system (FAT). */
const MTIME_RESOLUTION_MS = 2000;

/** The symbol that a file or a ticker cell stands for. Stooq writes `AAPL` as `aapl.us`. */
export function toSymbol(text: string): string {
  return normalizeSymbol(text).replace(/\.US$/, "");
}

/** Lists the file names in `folder` by symbol. No path is ever built from a caller's symbol. */
export async function listFiles(folder: string): Promise<Map<string, string[]>> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw new ToolError("not_configured", `${folder} cannot be listed (${systemCodeOf(error)}).`, {
      hint: "Ask the user to point --csv-dir at a folder of SYMBOL.csv files.",
    });
  });
  const files = new Map<string, string[]>();
  for (const entry of entries) {
    const symbol = toSymbol(entry.name.replace(EXTENSION, ""));
    if (entry.isDirectory() || !EXTENSION.test(entry.name) || !isSymbol(symbol)) continue;
    files.set(symbol, [...(files.get(symbol) ?? []), entry.name]);
  }
  return files;
}

export async function findFile(folder: string, symbol: string): Promise<string> {
  const files = await listFiles(folder);
  const names = files.get(toSymbol(symbol)) ?? [];
  const preferred = names.filter((name) => /\.csv$/i.test(name));
  const [file, duplicate] = preferred.length > 0 ? preferred : names;
  if (duplicate) {
    throw new ToolError("conflict", `Both ${file} and ${duplicate} stand for ${symbol}.`, {
      hint: "Ask the user to remove or rename one of them.",
    });
  }
  if (file) return file;
  const suggestion = nearMiss(symbol, files.keys());
  const examples = [...files.keys()].slice(0, MAX_SUGGESTIONS).join(", ") || "none";
  throw new ToolError("not_found", `The CSV folder has no ${symbol}.csv.`, {
    hint: suggestion
      ? `Did you mean ${suggestion}?`
      : `Check the symbol. Those with a file include: ${examples}.`,
  });
}

export interface CheckedFile {
  /**
   * Changes whenever the content changes. A file that was written a moment ago has no version,
   * because a second write could leave its modification time the same.
   */
  version: string | undefined;
  size: number;
  read(): Promise<Buffer>;
}

/** Checks that `file` is a regular file inside `folder`, and is not too large. */
export async function checkFile(folder: string, file: string): Promise<CheckedFile> {
  const throwReadError = (error: unknown): never => {
    if (error instanceof ToolError) throw error;
    throw new ToolError("permission_denied", `${file} cannot be read (${systemCodeOf(error)}).`, {
      hint: "Ask the user to check the file, and to close any program that has locked it.",
    });
  };
  try {
    const path = await realpath(join(folder, file));
    const relativePath = relative(await realpath(folder), path);
    if (relativePath.split(sep)[0] === ".." || isAbsolute(relativePath)) {
      throw new ToolError("permission_denied", `${file} is a link that leaves the CSV folder.`, {
        hint: "Ask the user to copy the file into the folder.",
      });
    }
    const stats = await stat(path);
    if (!stats.isFile()) throw new ToolError("unsupported", `${file} is not a regular file.`);
    if (stats.size > MAX_FILE_BYTES) {
      const limit = formatBytes(MAX_FILE_BYTES);
      throw new ToolError(
        "too_large",
        `${file} has ${stats.size} bytes, over the limit of ${limit}.`,
        { hint: "Ask the user to keep fewer rows in it." },
      );
    }
    const isSettled = Date.now() - stats.mtimeMs > MTIME_RESOLUTION_MS;
    return {
      version: isSettled ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : undefined,
      size: stats.size,
      read: () => readFile(path).catch(throwReadError),
    };
  } catch (error) {
    return throwReadError(error);
  }
}

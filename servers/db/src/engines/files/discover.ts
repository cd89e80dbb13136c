import { statSync } from "node:fs";
import { opendir, stat } from "node:fs/promises";
import { extname, join, parse } from "node:path";
import { ToolError } from "@org/mcp-shared/errors";
import { toTableName } from "../sqlite/catalog.ts";
import { unreadablePathError } from "../sqlite/errors.ts";

const MAX_FILES = 1000;
const MAX_ENTRIES = 20_000;
const MAX_DEPTH = 4;
const DATA_FILE = /\.(csv|tsv|tab|json|jsonl|ndjson|xlsx|xlsm|xls|ods)$/i;
/** Matches hidden files, Office's lock files, and folders that never hold the user's data. */
const IGNORED = /^(\.|~\$|node_modules$|__MACOSX$)/;

/** A file or folder from the command line, with the name that the user gave it. */
export interface DataPath {
  path: string;
  name: string | undefined;
}

export interface DataFile {
  path: string;
  /** The name of the file's table. If the file has several tables, their names start with it. */
  name: string;
  /** This text changes whenever the content may have changed. */
  version: string;
}

export interface Discovery {
  files: DataFile[];
  errors: ToolError[];
}

/**
 * Whether `path` is a data file or a folder. A .txt file counts only here, where the user names it.
 */
export function isDataPath(path: string): boolean {
  if (DATA_FILE.test(path) || /\.txt$/i.test(path)) return true;
  try {
    return statSync(path).isDirectory();
  } catch {
    // The SQLite engine takes the path instead, and its first use reports what is wrong.
    return false;
  }
}

/**
 * Finds the data files under `dataPaths`. A path that cannot be read is reported, and the search
 * goes on.
 */
export async function discoverFiles(dataPaths: readonly DataPath[]): Promise<Discovery> {
  const walker = new FolderWalker();
  for (const dataPath of dataPaths) await walker.visit(dataPath, 0);
  const all = [...walker.files.values()];
  const counts = new Map<string, number>();
  for (const { name } of all) {
    counts.set(name.toLowerCase(), (counts.get(name.toLowerCase()) ?? 0) + 1);
  }
  // If orders.csv and orders.json both exist, "orders" would be ambiguous, so both keep their
  // endings.
  const files = all.map((file) =>
    counts.get(file.name.toLowerCase()) === 1
      ? file
      : { ...file, name: toTableName(file.name + extname(file.path)) },
  );
  return { files, errors: walker.errors.concat(walker.depthError ?? []) };
}

/** Walks files and folders within the limits, and collects data files and errors. */
class FolderWalker {
  readonly files = new Map<string, DataFile>();
  readonly errors: ToolError[] = [];
  depthError: ToolError | undefined;
  #entries = 0;

  async visit({ path, name }: DataPath, depth: number): Promise<void> {
    try {
      const stats = await stat(path, { bigint: true });
      if (stats.isDirectory()) return await this.#visitFolder({ path, name }, depth);
      if (!stats.isFile()) throw new Error("it is neither a file nor a folder");
      const version = [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
      this.files.set(path, { path, name: toTableName(name ?? parse(path).name), version });
    } catch (error) {
      if (error instanceof ToolError) throw error;
      this.errors.push(unreadablePathError(path, error));
    }
    if (this.files.size > MAX_FILES) throw tooManyError(`${MAX_FILES} data files`);
  }

  async #visitFolder({ path, name: prefix }: DataPath, depth: number): Promise<void> {
    const children: Array<{ entry: string; name: string }> = [];
    for await (const entry of await opendir(path)) {
      if (++this.#entries > MAX_ENTRIES) throw tooManyError(`${MAX_ENTRIES} entries`);
      if (IGNORED.test(entry.name) || !(entry.isDirectory() || DATA_FILE.test(entry.name))) {
        continue;
      }
      if (entry.isDirectory() && depth >= MAX_DEPTH) {
        this.depthError ??= tooDeepError(join(path, entry.name));
        continue;
      }
      const stem = entry.isDirectory() ? entry.name : parse(entry.name).name;
      children.push({ entry: entry.name, name: prefix ? `${prefix}_${stem}` : stem });
    }
    for (const { entry, name } of children.sort((a, b) => (a.entry < b.entry ? -1 : 1))) {
      await this.visit({ path: join(path, entry), name }, depth + 1);
    }
  }
}

function tooDeepError(path: string): ToolError {
  const message = `Folders more than ${MAX_DEPTH} levels down, such as ${path}, were not searched.`;
  return new ToolError("too_large", message, {
    hint: "Ask the user to name that folder in the server's arguments.",
  });
}

function tooManyError(limit: string): ToolError {
  return new ToolError("too_large", `The data folders hold more than ${limit}.`, {
    hint: "Ask the user to name a narrower folder, or single files, in the server's arguments.",
  });
}

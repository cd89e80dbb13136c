import { statSync } from "node:fs";
import { opendir, stat } from "node:fs/promises";
import { extname, join, parse } from "node:path";
import { messageOf, systemCodeOf, ToolError } from "@org/mcp-shared/errors";

const MAX_FILES = 1000;
const MAX_ENTRIES = 20_000;
const MAX_DEPTH = 4;
/** An old .xls is among them so that it is refused aloud. */
const DATA_FILE = /\.(csv|tsv|tab|json|jsonl|ndjson|xlsx|xlsm|xls)$/i;
/** Hidden files, the lock files of Office, and what is never an export. */
const IGNORED = /^(\.|~\$|node_modules$|__MACOSX$)/;

/** A file or folder from the command line. */
export interface Origin {
  path: string;
  name: string | undefined;
}

export interface DataFile {
  path: string;
  /** The name of its table, or the start of its tables' names. */
  name: string;
  /** Differs whenever the content may. */
  version: string;
}

export interface Found {
  files: DataFile[];
  errors: ToolError[];
}

export function isDataSource(path: string): boolean {
  if (DATA_FILE.test(path) || /\.txt$/i.test(path)) return true;
  try {
    return statSync(path).isDirectory();
  } catch {
    // As a SQLite source, its first use says what is wrong.
    return false;
  }
}

export function toTableName(text: string): string {
  const name = text
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, " ")
    .trim()
    .replaceAll(" ", "_");
  return name.replace(/^(?=sqlite_|$)/i, "_");
}

/** The data files that the origins hold now. What cannot be reached does not hide the rest. */
export async function findFiles(origins: readonly Origin[]): Promise<Found> {
  const search = new Search();
  for (const origin of origins) await search.visit(origin, 0);
  const all = [...search.files.values()];
  const counts = new Map<string, number>();
  for (const { name } of all) {
    counts.set(name.toLowerCase(), (counts.get(name.toLowerCase()) ?? 0) + 1);
  }
  // Beside orders.json, orders.csv cannot be plain "orders" without a guess at which is meant.
  const files = all.map((file) =>
    counts.get(file.name.toLowerCase()) === 1
      ? file
      : { ...file, name: toTableName(file.name + extname(file.path)) },
  );
  return { files, errors: search.errors.concat(search.unsearched ?? []) };
}

class Search {
  readonly files = new Map<string, DataFile>();
  readonly errors: ToolError[] = [];
  unsearched: ToolError | undefined;
  #entries = 0;

  async visit({ path, name }: Origin, depth: number): Promise<void> {
    try {
      const facts = await stat(path, { bigint: true });
      if (facts.isDirectory()) return await this.#visitFolder({ path, name }, depth);
      if (!facts.isFile()) throw new Error("it is neither a file nor a folder");
      const version = [facts.ino, facts.size, facts.mtimeNs, facts.ctimeNs].join();
      this.files.set(path, { path, name: toTableName(name ?? parse(path).name), version });
    } catch (error) {
      if (error instanceof ToolError) throw error;
      this.errors.push(unreachable(path, error));
    }
    if (this.files.size > MAX_FILES) throw tooMany(`${MAX_FILES} data files`);
  }

  async #visitFolder({ path, name: prefix }: Origin, depth: number): Promise<void> {
    const inside: Array<{ entry: string; name: string }> = [];
    for await (const entry of await opendir(path)) {
      if (++this.#entries > MAX_ENTRIES) throw tooMany(`${MAX_ENTRIES} entries`);
      if (IGNORED.test(entry.name) || !(entry.isDirectory() || DATA_FILE.test(entry.name))) {
        continue;
      }
      if (entry.isDirectory() && depth >= MAX_DEPTH) {
        this.unsearched ??= tooDeep(join(path, entry.name));
        continue;
      }
      const stem = entry.isDirectory() ? entry.name : parse(entry.name).name;
      inside.push({ entry: entry.name, name: prefix ? `${prefix}_${stem}` : stem });
    }
    for (const { entry, name } of inside.sort((a, b) => (a.entry < b.entry ? -1 : 1))) {
      await this.visit({ path: join(path, entry), name }, depth + 1);
    }
  }
}

export function unreachable(path: string, error: unknown): ToolError {
  const hint = "Ask the user to check the path in the server's arguments, and its permissions.";
  return systemCodeOf(error) === "ENOENT"
    ? new ToolError("not_found", `There is no file or folder ${path}.`, { hint })
    : new ToolError("permission_denied", `${path} cannot be read: ${messageOf(error)}.`, { hint });
}

function tooDeep(path: string): ToolError {
  const message = `Folders more than ${MAX_DEPTH} levels down, such as ${path}, were not searched.`;
  return new ToolError("too_large", message, {
    hint: "Ask the user to name that folder in the server's arguments.",
  });
}

function tooMany(limit: string): ToolError {
  return new ToolError("too_large", `The data folders hold more than ${limit}.`, {
    hint: "Ask the user to name a narrower folder, or single files, in the server's arguments.",
  });
}

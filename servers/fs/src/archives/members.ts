// Arranges the entries of an archive as a tree.
import { ToolError } from "@org/mcp-shared";
import { MAX_ENTRIES, MAX_NAME_LENGTH, type StoredEntry } from "./jobs.ts";

/** A file, link or folder in an archive. `index` is its position among the stored entries. */
export interface Member extends Omit<StoredEntry, "name"> {
  index: number;
  children?: Map<string, Member>;
}

/**
 * Builds the tree. An absolute name starts at the archive's top, and `..` becomes `__`, so every
 * entry stays inside. Of two files with one name the later one wins, as it would when unpacked.
 */
export function buildTree(path: string, entries: StoredEntry[], mtimeMs: number): Member {
  let count = 0;
  const newFolder = (): Member => {
    count += 1;
    if (count > MAX_ENTRIES) throw tooLarge(`${path} has more than ${MAX_ENTRIES} folders.`);
    return { kind: "directory", index: -1, size: 0, mode: 0o755, mtimeMs, children: new Map() };
  };
  const root = newFolder();
  // Folders come first, so that a file can give way to a folder of the same name.
  const placed = entries.map(({ name, ...entry }, index) => {
    if (name.length > MAX_NAME_LENGTH) {
      throw tooLarge(`${path} has a name of more than ${MAX_NAME_LENGTH} characters.`);
    }
    const names = splitName(name);
    const ownName = entry.kind === "directory" ? undefined : (names.pop() ?? "_");
    let folder = root;
    for (const part of names) {
      const child = folder.children?.get(part) ?? newFolder();
      folder.children?.set(part, child);
      folder = child;
    }
    if (ownName === undefined) Object.assign(folder, { mode: entry.mode, mtimeMs: entry.mtimeMs });
    return { folder, ownName, member: { ...entry, index } };
  });
  for (const { folder, ownName, member } of placed) {
    if (ownName === undefined) continue;
    let name = ownName;
    while (folder.children?.get(name)?.children) name += "~";
    folder.children?.set(name, member);
  }
  return root;
}

function splitName(name: string): string[] {
  return name
    .split(process.platform === "win32" ? /[\\/]/ : "/")
    .filter((part) => part !== "" && part !== ".")
    .map((part) => (part === ".." ? "__" : part));
}

function tooLarge(message: string): ToolError {
  return new ToolError("too_large", message, { hint: "Ask the user to unpack it." });
}

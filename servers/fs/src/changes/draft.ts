import { isUtf8 } from "node:buffer";
import { type BigIntStats, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { type Content, contentAt } from "../journal/content.ts";
import type { Attributes } from "../journal/record.ts";
import { foldSpaces } from "../sandbox/folding.ts";
import type { View } from "../sandbox/locate.ts";
import { systemError } from "../sandbox/system-errors.ts";

const MAX_NAME_BYTES = 255;

type Spellings = Map<string, Set<string>>;

export type Item = {
  /** Where it lies on the disk, unless the draft made it. */
  origin?: string;
  attributes?: Attributes | undefined;
  device: bigint;
} & (
  | { kind: "file"; content: Content; links: number }
  | { kind: "directory"; children: Map<string, Item | undefined> }
  | { kind: "link"; target: string }
  | { kind: "special" }
);

/** The disk as it would be after some changes. It reads what it needs, and writes nothing. */
export class Draft implements View {
  readonly #tops = new Map<string, Item | undefined>();
  /** All the names of a file share one item, so each shows a change made through another. */
  readonly #linked = new Map<string, Item>();
  /** Each folder's names by their folded form, or every new file would list its folder again. */
  readonly #spellings = new Map<Item, Spellings>();

  get(path: string): Item | undefined {
    if (dirname(path) === path) {
      if (!this.#tops.has(path)) this.#tops.set(path, this.#read(path));
      return this.#tops.get(path);
    }
    const [folder, name] = [this.get(dirname(path)), basename(path)];
    if (!folder) return undefined;
    if (folder.kind !== "directory") {
      throw systemError("ENOTDIR", `${dirname(path)} is not a directory.`);
    }
    if (!folder.origin && Buffer.byteLength(name) > MAX_NAME_BYTES) {
      throw systemError("ENAMETOOLONG", path);
    }
    if (folder.origin && !folder.children.has(name)) {
      folder.children.set(name, this.#read(join(folder.origin, name)));
    }
    return folder.children.get(name);
  }

  set(path: string, item: Item | undefined): void {
    const folder = this.get(dirname(path));
    if (folder?.kind !== "directory") return;
    folder.children.set(basename(path), item);
    const spellings = this.#spellings.get(folder);
    if (spellings) addSpelling(spellings, basename(path));
  }

  names(path: string): string[] {
    const folder = this.get(path);
    if (folder?.kind !== "directory") return [];
    const onDisk = folder.origin ? readdirSync(folder.origin, "buffer") : [];
    const names = new Set([...onDisk.map((name) => asText(name, path)), ...folder.children.keys()]);
    return [...names]
      .filter((name) => !folder.children.has(name) || folder.children.get(name))
      .sort();
  }

  namesLike(path: string, name: string): string[] {
    const folder = this.get(path);
    if (!folder) return [];
    const spellings =
      this.#spellings.get(folder) ?? this.names(path).reduce(addSpelling, new Map());
    this.#spellings.set(folder, spellings);
    return [...(spellings.get(foldSpaces(name)) ?? [])].filter((one) => this.get(join(path, one)));
  }

  kindOf(path: string): "link" | "plain" | "missing" {
    const item = this.get(path);
    if (!item) return "missing";
    return item.kind === "link" ? "link" : "plain";
  }

  targetOf(path: string): string {
    const item = this.get(path);
    return item?.kind === "link" ? item.target : path;
  }

  spellingOf(path: string): string {
    const origin = this.get(path)?.origin;
    if (!origin || basename(origin) !== basename(path)) return path;
    return join(dirname(path), basename(realpathSync.native(origin)));
  }

  #read(origin: string): Item | undefined {
    const stats = lstatSync(origin, { bigint: true, throwIfNoEntry: false });
    if (!stats) return undefined;
    const common = { origin, attributes: attributesOf(stats), device: stats.dev };
    if (stats.isDirectory()) return { ...common, kind: "directory", children: new Map() };
    if (stats.isSymbolicLink()) {
      return { ...common, kind: "link", target: asText(readlinkSync(origin, "buffer"), origin) };
    }
    if (!stats.isFile()) return { ...common, kind: "special" };
    const links = Number(stats.nlink);
    const file: Item = { ...common, kind: "file", content: contentAt(origin, stats), links };
    if (links < 2) return file;
    const inode = `${stats.dev}:${stats.ino}`;
    if (!this.#linked.has(inode)) this.#linked.set(inode, file);
    return this.#linked.get(inode);
  }
}

function addSpelling(spellings: Spellings, name: string): Spellings {
  const folded = foldSpaces(name);
  return spellings.set(folded, (spellings.get(folded) ?? new Set<string>()).add(name));
}

function attributesOf({ mode, uid, gid, mtimeNs }: BigIntStats): Attributes {
  return {
    mode: Number(mode & 0o7777n),
    uid: Number(uid),
    gid: Number(gid),
    modifiedMs: Number(mtimeNs) / 1e6,
  };
}

function asText(name: Buffer, where: string): string {
  if (isUtf8(name)) return name.toString();
  throw new ToolError("unsupported", `${where} holds a name that is not UTF-8.`, {
    hint: "Ask the user to rename it, or to use another program.",
  });
}

import { isUtf8 } from "node:buffer";
import { type BigIntStats, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ToolError } from "@org/mcp-shared";
import type { FileSystemView } from "../../sandbox/locate.ts";
import { normalizeSpaces } from "../../sandbox/paths.ts";
import { systemError } from "../../sandbox/system-errors.ts";
import { type Content, fileContent } from "../journal/content.ts";
import type { Attributes } from "../journal/record.ts";

const MAX_NAME_BYTES = 255;

type NameIndex = Map<string, Set<string>>;

/** A file, folder, link or special file in an overlay. */
export type OverlayNode = {
  /** The entry's path on the disk. It is absent for an entry that exists only in the overlay. */
  origin?: string;
  attributes?: Attributes | undefined;
  device: bigint;
} & (
  | { kind: "file"; content: Content; links: number }
  | { kind: "directory"; children: Map<string, OverlayNode | undefined> }
  | { kind: "link"; target: string }
  | { kind: "special" }
);

/**
 * An in-memory view of the disk as it would be after the planned changes. The overlay reads entries
 * from the disk when they are first needed, and never writes.
 */
export class Overlay implements FileSystemView {
  readonly #roots = new Map<string, OverlayNode | undefined>();
  /** Hard links to one file share one node, so a change through one name shows under all names. */
  readonly #nodesByInode = new Map<string, OverlayNode>();
  /**
   * The names in each folder, by their normalized form. Without this cache, every new file would
   * list its folder again.
   */
  readonly #nameIndexes = new Map<OverlayNode, NameIndex>();

  get(path: string): OverlayNode | undefined {
    if (dirname(path) === path) {
      if (!this.#roots.has(path)) this.#roots.set(path, this.#read(path));
      return this.#roots.get(path);
    }
    const folder = this.get(dirname(path));
    const name = basename(path);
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

  set(path: string, node: OverlayNode | undefined): void {
    const folder = this.get(dirname(path));
    if (folder?.kind !== "directory") return;
    folder.children.set(basename(path), node);
    const nameIndex = this.#nameIndexes.get(folder);
    if (nameIndex) addToIndex(nameIndex, basename(path));
  }

  names(path: string): string[] {
    const folder = this.get(path);
    if (folder?.kind !== "directory") return [];
    const onDisk = folder.origin ? readdirSync(folder.origin, "buffer") : [];
    const names = new Set([
      ...onDisk.map((name) => decodeName(name, path)),
      ...folder.children.keys(),
    ]);
    return [...names]
      .filter((name) => !folder.children.has(name) || folder.children.get(name))
      .sort();
  }

  similarNames(path: string, name: string): string[] {
    const folder = this.get(path);
    if (!folder) return [];
    const nameIndex =
      this.#nameIndexes.get(folder) ?? this.names(path).reduce(addToIndex, new Map());
    this.#nameIndexes.set(folder, nameIndex);
    return [...(nameIndex.get(normalizeSpaces(name)) ?? [])].filter((similar) =>
      this.get(join(path, similar)),
    );
  }

  getKind(path: string): "link" | "plain" | "missing" {
    const node = this.get(path);
    if (!node) return "missing";
    return node.kind === "link" ? "link" : "plain";
  }

  readLink(path: string): string {
    const node = this.get(path);
    return node?.kind === "link" ? node.target : path;
  }

  canonicalPath(path: string): string {
    const origin = this.get(path)?.origin;
    if (!origin || basename(origin) !== basename(path)) return path;
    return join(dirname(path), basename(realpathSync.native(origin)));
  }

  #read(origin: string): OverlayNode | undefined {
    const stats = lstatSync(origin, { bigint: true, throwIfNoEntry: false });
    if (!stats) return undefined;
    const common = { origin, attributes: toAttributes(stats), device: stats.dev };
    if (stats.isDirectory()) return { ...common, kind: "directory", children: new Map() };
    if (stats.isSymbolicLink()) {
      return {
        ...common,
        kind: "link",
        target: decodeName(readlinkSync(origin, "buffer"), origin),
      };
    }
    if (!stats.isFile()) return { ...common, kind: "special" };
    const links = Number(stats.nlink);
    const file: OverlayNode = {
      ...common,
      kind: "file",
      content: fileContent(origin, stats),
      links,
    };
    if (links < 2) return file;
    const inode = `${stats.dev}:${stats.ino}`;
    if (!this.#nodesByInode.has(inode)) this.#nodesByInode.set(inode, file);
    return this.#nodesByInode.get(inode);
  }
}

function addToIndex(nameIndex: NameIndex, name: string): NameIndex {
  const normalized = normalizeSpaces(name);
  return nameIndex.set(normalized, (nameIndex.get(normalized) ?? new Set<string>()).add(name));
}

function toAttributes({ mode, uid, gid, mtimeNs }: BigIntStats): Attributes {
  return {
    mode: Number(mode & 0o7777n),
    uid: Number(uid),
    gid: Number(gid),
    modifiedMs: Number(mtimeNs) / 1e6,
  };
}

function decodeName(name: Buffer, path: string): string {
  if (isUtf8(name)) return name.toString();
  throw new ToolError("unsupported", `${path} holds a name that is not UTF-8.`, {
    hint: "Ask the user to rename it, or to use another program.",
  });
}

import { isUtf8 } from "node:buffer";
import {
  type BigIntStats,
  existsSync,
  lstatSync,
  readdirSync,
  readlinkSync,
  realpathSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { ToolError } from "@org/mcp-shared";
import type { FileSystemView } from "../../sandbox/locate.ts";
import { normalizeSpaces } from "../../sandbox/paths.ts";
import { systemError } from "../../sandbox/system-errors.ts";
import { type Content, fileContent, fileFingerprint } from "../journal/content.ts";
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
  /** The version of each entry that was read from the disk, by its path there. */
  readonly #versions = new Map<string, string>();
  /** The names in each folder that was listed, by its path on the disk. */
  readonly #listings = new Map<string, string>();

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
    return this.#list(path, { isDependency: true });
  }

  /** The innermost paths on the disk that the overlay has read, and the folders it has listed. */
  dependencies(): string[] {
    const paths = [...this.#versions.keys()];
    const parents = new Set(paths.map(dirname));
    return paths.filter((path) => !parents.has(path) || this.#listings.has(path));
  }

  /** Whether anything that the overlay has read is now different on the disk. */
  isOutdated(): boolean {
    try {
      return (
        [...this.#versions].some(([path, version]) => versionOf(statsOf(path)) !== version) ||
        [...this.#listings].some(([path, names]) => readdirSync(path).sort().join("/") !== names)
      );
    } catch {
      return true;
    }
  }

  /** Whether one of `paths` is a hard link to a file that the overlay has read. */
  hasHardLinkTo(paths: string[]): boolean {
    if (this.#nodesByInode.size === 0) return false;
    return paths.some((path) => {
      const stats = existsSync(path) && statsOf(path);
      return stats && this.#nodesByInode.has(`${stats.dev}:${stats.ino}`);
    });
  }

  #list(path: string, { isDependency }: { isDependency: boolean }): string[] {
    const folder = this.get(path);
    if (folder?.kind !== "directory") return [];
    const { origin } = folder;
    const onDisk = (origin ? readdirSync(origin, "buffer") : []).map((name) =>
      decodeName(name, path),
    );
    if (origin && isDependency) this.#listings.set(origin, onDisk.sort().join("/"));
    const names = new Set([...onDisk, ...folder.children.keys()]);
    return [...names]
      .filter((name) => !folder.children.has(name) || folder.children.get(name))
      .sort();
  }

  similarNames(path: string, name: string): string[] {
    const folder = this.get(path);
    if (!folder) return [];
    const nameIndex =
      this.#nameIndexes.get(folder) ??
      this.#list(path, { isDependency: false }).reduce(addToIndex, new Map());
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
    const stats = statsOf(origin);
    this.#versions.set(origin, versionOf(stats));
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

function statsOf(path: string): BigIntStats | undefined {
  return lstatSync(path, { bigint: true, throwIfNoEntry: false });
}

/** A folder's times are left out, because they change with every entry in it. */
function versionOf(stats: BigIntStats | undefined): string {
  if (!stats) return "missing";
  return stats.isDirectory() ? `${stats.ino}` : `${fileFingerprint(stats)}:${stats.ctimeNs}`;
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

// Lets a path run into an archive, as if the archive were a read-only folder.
import { lstatSync, type Stats } from "node:fs";
import { basename, isAbsolute, join, resolve, sep } from "node:path";
import { ToolError } from "@org/mcp-shared";
import type { Archive } from "../archives/archive.ts";
import type { ArchiveCache } from "../archives/cache.ts";
import type { Member } from "../archives/members.ts";
import { archiveFormat, gzipEntryName, isGzipFile } from "../archives/names.ts";
import { type OpenFile, withFile } from "./open.ts";
import { accessDenied, isInside, normalizeSpaces } from "./paths.ts";
import { systemError } from "./system-errors.ts";

const MAX_NESTING = 4;
const MAX_LINKS = 40;

/** The facts about a file or folder that both the disk and an archive can give. */
export type EntryStats = Pick<
  Stats,
  | "ino"
  | "nlink"
  | "size"
  | "mode"
  | "mtimeMs"
  | "ctimeMs"
  | "atime"
  | "mtime"
  | "birthtime"
  | "isDirectory"
  | "isFile"
>;

export interface MountRequest {
  /** The real path of the outermost archive, and the names that follow it. */
  archive: string;
  names: string[];
  /** Whether an archive at the end of the path is opened too. */
  enters(path: string): boolean;
  /** Throws if a path inside an archive is denied. */
  check(path: string): void;
}

interface Mount {
  path: string;
  archive: Archive;
  release(): void;
}

/**
 * The archives that running reads have open. The methods take a path on the disk or in one of those
 * archives. The top of an archive is its path with a final separator, and its file is the path without.
 */
export class Mounts {
  readonly #loadCache: () => Promise<ArchiveCache>;
  readonly #mounts = new Set<Mount>();
  #cache: Promise<ArchiveCache> | undefined;

  /** `loadCache` is called at the first archive, so that its code does not slow the start. */
  constructor(loadCache: () => Promise<ArchiveCache>) {
    this.#loadCache = loadCache;
  }

  /** Runs `work` on the path that the request leads to, while the archives on the way are open. */
  async within<Result>(
    request: MountRequest,
    work: (path: string) => Result | Promise<Result>,
  ): Promise<Result> {
    const opened: Mount[] = [];
    try {
      return await work(await this.#follow(request, opened));
    } finally {
      for (const mount of opened) {
        this.#mounts.delete(mount);
        mount.release();
      }
    }
  }

  /** Finds the member at `path`, or returns `undefined` if `path` is not in an open archive. */
  find(path: string): { archive: Archive; member: Member } | undefined {
    let innermost: Mount | undefined;
    for (const mount of this.#mounts) {
      const isDeeper = mount.path.length >= (innermost?.path.length ?? 0);
      if (isDeeper && path.startsWith(mount.path + sep)) innermost = mount;
    }
    if (!innermost) return undefined;
    let member: Member | undefined = innermost.archive.root;
    for (const name of path.slice(innermost.path.length).split(sep)) {
      if (name) member = member?.children?.get(name);
    }
    if (member) return { archive: innermost.archive, member };
    throw systemError("ENOENT", `no such file or directory: ${path}`);
  }

  stat(path: string): EntryStats {
    const found = this.find(path);
    if (!found) return lstatSync(path);
    const { index, kind, size, mode, mtimeMs } = found.member;
    const time = new Date(mtimeMs);
    return {
      ino: index,
      nlink: 1,
      size,
      mode,
      mtimeMs,
      ctimeMs: found.archive.ctimeMs,
      atime: time,
      mtime: time,
      birthtime: time,
      isDirectory: (): boolean => kind === "directory",
      isFile: (): boolean => kind === "file",
    };
  }

  /** Works like `withFile`. At the top of a `.gz` file, it opens the one file inside. */
  async withFile<Result>(
    given: string,
    work: (file: OpenFile) => Promise<Result>,
  ): Promise<Result> {
    const isGzipTop = given.endsWith(sep) && isGzipFile(given.slice(0, -1));
    const path = isGzipTop ? given + gzipEntryName(basename(given)) : given;
    const found = this.find(path);
    if (!found) return withFile(path, work);
    if (found.member.children) throw systemError("EISDIR", `${path} is a directory.`);
    const source = await found.archive.contentFile(found.member, path);
    return withFile(source, (file) => work({ ...file, path }));
  }

  async close(): Promise<void> {
    (await this.#cache)?.close();
  }

  async #follow({ archive, names, enters, check }: MountRequest, opened: Mount[]): Promise<string> {
    let mount = await this.#open(archive, archive, opened);
    let folder = { path: archive, member: mount.archive.root };
    let pending = [...names];
    let links = 0;
    for (let wanted = pending.shift(); wanted !== undefined; wanted = pending.shift()) {
      check(join(folder.path, wanted));
      const [name, member] = findChild(folder, wanted);
      const path = join(folder.path, name);
      check(path);
      if (member.target !== undefined) {
        const target = resolve(folder.path, member.target);
        if (isAbsolute(member.target) || !isInside(target, mount.path)) {
          throw accessDenied(
            `${path} is a link that leads out of its archive`,
            "Read the file that it names by its own path.",
          );
        }
        links += 1;
        if (links > MAX_LINKS) throw systemError("ELOOP", `${path} leads into a loop of links.`);
        pending = [...target.slice(mount.path.length).split(sep).filter(Boolean), ...pending];
        folder = { path: mount.path, member: mount.archive.root };
      } else if (member.children) folder = { path, member };
      else if (archiveFormat(path) && (pending.length > 0 || enters(path))) {
        mount = await this.#open(path, await mount.archive.contentFile(member, path), opened);
        folder = { path, member: mount.archive.root };
      } else if (pending.length === 0) return path;
      else throw systemError("ENOTDIR", `${path} is not a directory.`);
    }
    if (folder.path !== mount.path) return folder.path;
    if (isGzipFile(folder.path)) check(join(folder.path, gzipEntryName(basename(folder.path))));
    return folder.path + sep;
  }

  async #open(path: string, source: string, opened: Mount[]): Promise<Mount> {
    if (opened.length === MAX_NESTING) {
      throw new ToolError(
        "too_large",
        `${path} is nested in more than ${MAX_NESTING - 1} archives.`,
        {
          hint: "Ask the user to unpack the outer ones.",
        },
      );
    }
    this.#cache ??= this.#loadCache();
    const file = {
      path,
      source,
      format: archiveFormat(path) ?? "zip",
      parent: opened.at(-1)?.archive,
    };
    const mount = { path, ...(await (await this.#cache).open(file)) };
    opened.push(mount);
    this.#mounts.add(mount);
    return mount;
  }
}

/** As on the disk, a name that does not exist stands for the one entry that looks the same. */
function findChild(folder: { path: string; member: Member }, name: string): [string, Member] {
  const exact = folder.member.children?.get(name);
  if (exact) return [name, exact];
  const [similar, other] = [...(folder.member.children ?? [])].filter(
    ([each]) => normalizeSpaces(each) === normalizeSpaces(name),
  );
  if (similar && !other) return similar;
  throw systemError("ENOENT", `no such file or directory: ${join(folder.path, name)}`);
}

/** Whether a real path is the file of an archive, and not a folder with such a name. */
export function isArchiveFile(path: string): boolean {
  if (!archiveFormat(path)) return false;
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

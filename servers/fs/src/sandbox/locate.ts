import { realpathSync } from "node:fs";
import { lstat, readdir, readlink, realpath } from "node:fs/promises";
import { dirname, join, parse, sep } from "node:path";
import { systemCodeOf, ToolError } from "@org/mcp-shared";

const MAX_LINKS = 40;

/** The file system that a path is resolved in: the disk, or an overlay with planned changes. */
export interface FileSystemView {
  getKind(path: string): Kind | Promise<Kind>;
  /** Returns the entries of `folder` that look like `name`, and possibly others. */
  similarNames(folder: string, name: string): string[] | Promise<string[]>;
  readLink(link: string): string | Promise<string>;
  /** Returns the path with the letter case and the long name that the entry has on the disk. */
  canonicalPath(path: string): string | Promise<string>;
}

type Kind = "link" | "plain" | "missing";

const DISK: FileSystemView = {
  getKind,
  similarNames: (folder) => readdir(folder),
  readLink: readlink,
  canonicalPath: realpath,
};

export interface LocateOptions {
  view?: FileSystemView | undefined;
  /**
   * If the last name is a link, the link is not followed, so that the caller can act on the link
   * itself.
   */
  keepLastLink?: boolean;
  /** Chooses an entry of `folder` to use in place of a name that does not exist. */
  findLookAlike?(folder: string, name: string, entries: string[]): string | undefined;
}

interface Location {
  path: string;
  /** The error that stopped the resolution at `path`. It may be shown only if `path` is allowed. */
  failure?: unknown;
  /** The names that follow `path`, after a failure. */
  rest?: string[];
}

/**
 * Resolves every link in an absolute path. Unlike `realpath`, the function also works if the target
 * does not exist yet.
 */
export async function locate(absolute: string, options: LocateOptions = {}): Promise<Location> {
  const { view = DISK } = options;
  if (view === DISK && isReal(absolute)) return { path: absolute };

  let path = parse(absolute).root;
  const pending = splitPath(absolute);
  let links = 0;
  try {
    for (let name = pending.shift(); name !== undefined; name = pending.shift()) {
      const folder = path;
      path = join(folder, name);
      let kind = await view.getKind(path);
      if (kind === "missing" && options.findLookAlike) {
        const other = options.findLookAlike(
          folder,
          name,
          await trySimilarNames(view, folder, name),
        );
        if (other !== undefined) {
          path = join(folder, other);
          kind = await view.getKind(path);
        }
      }
      if (kind === "plain") path = await view.canonicalPath(path);
      if (kind !== "link" || (options.keepLastLink && pending.length === 0)) continue;

      links += 1;
      if (links > MAX_LINKS) {
        throw new ToolError("invalid_arguments", `ELOOP: ${absolute} leads into a loop of links.`);
      }
      const target = await view.readLink(path);
      pending.unshift(...splitPath(target));
      path = parse(target).root || dirname(path);
    }
    return { path };
  } catch (failure) {
    return { path, failure, rest: pending };
  }
}

/** Most paths hold no link, which one system call can show. */
function isReal(path: string): boolean {
  try {
    return realpathSync.native(path) === path;
  } catch {
    return false;
  }
}

function splitPath(path: string): string[] {
  return path
    .slice(parse(path).root.length)
    .split(sep === "/" ? "/" : /[\\/]/)
    .filter(Boolean);
}

async function trySimilarNames(
  view: FileSystemView,
  folder: string,
  name: string,
): Promise<string[]> {
  try {
    return await view.similarNames(folder, name);
  } catch {
    return [];
  }
}

async function getKind(path: string): Promise<Kind> {
  try {
    return (await lstat(path)).isSymbolicLink() ? "link" : "plain";
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return "missing";
    throw error;
  }
}

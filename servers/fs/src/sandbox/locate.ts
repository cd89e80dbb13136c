import { realpathSync } from "node:fs";
import { lstat, readdir, readlink, realpath } from "node:fs/promises";
import { dirname, join, parse, sep } from "node:path";
import { systemCodeOf, ToolError } from "@org/mcp-shared";

const MAX_LINKS = 40;

/** The disk, or what it would be after some changes. */
export interface View {
  kindOf(path: string): Kind | Promise<Kind>;
  /** At least those entries of `folder` that look like `name`. */
  namesLike(folder: string, name: string): string[] | Promise<string[]>;
  targetOf(link: string): string | Promise<string>;
  /** The letter case and long name under which the disk knows an entry. */
  spellingOf(path: string): string | Promise<string>;
}

type Kind = "link" | "plain" | "missing";

const DISK: View = {
  kindOf,
  namesLike: (folder) => readdir(folder),
  targetOf: readlink,
  spellingOf: realpath,
};

export interface LocateOptions {
  view?: View | undefined;
  /** Stops at a link in the last place, in order to act on the link itself. */
  keepLastLink?: boolean;
  /** Picks the entry of `folder` that stands for a name that is not there. */
  standIn?(folder: string, name: string, entries: string[]): string | undefined;
}

interface Location {
  path: string;
  /** Why the search ended early, at `path`. It may be told only if `path` is allowed. */
  failure?: unknown;
}

/** Where an absolute path really leads. Unlike `realpath`, it follows links to what is not there yet. */
export async function locate(absolute: string, options: LocateOptions = {}): Promise<Location> {
  const { view = DISK } = options;
  if (view === DISK && isReal(absolute)) return { path: absolute };

  let path = parse(absolute).root;
  const pending = namesIn(absolute);
  let links = 0;
  try {
    for (let name = pending.shift(); name !== undefined; name = pending.shift()) {
      const folder = path;
      path = join(folder, name);
      let kind = await view.kindOf(path);
      if (kind === "missing" && options.standIn) {
        const other = options.standIn(folder, name, await namesOrNone(view, folder, name));
        if (other !== undefined) {
          [path, kind] = [join(folder, other), await view.kindOf(join(folder, other))];
        }
      }
      if (kind === "plain") path = await view.spellingOf(path);
      if (kind !== "link" || (options.keepLastLink && pending.length === 0)) continue;

      links += 1;
      if (links > MAX_LINKS) {
        throw new ToolError("invalid_arguments", `ELOOP: ${absolute} leads into a loop of links.`);
      }
      const target = await view.targetOf(path);
      pending.unshift(...namesIn(target));
      path = parse(target).root || dirname(path);
    }
    return { path };
  } catch (failure) {
    return { path, failure };
  }
}

/** The usual case, settled in one system call. */
function isReal(path: string): boolean {
  try {
    return realpathSync.native(path) === path;
  } catch {
    return false;
  }
}

function namesIn(path: string): string[] {
  return path
    .slice(parse(path).root.length)
    .split(sep === "/" ? "/" : /[\\/]/)
    .filter(Boolean);
}

async function namesOrNone(view: View, folder: string, name: string): Promise<string[]> {
  try {
    return await view.namesLike(folder, name);
  } catch {
    return [];
  }
}

async function kindOf(path: string): Promise<Kind> {
  try {
    return (await lstat(path)).isSymbolicLink() ? "link" : "plain";
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return "missing";
    throw error;
  }
}

import { realpath, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { expandHome, type Logger, messageOf, ToolError } from "@org/mcp-shared";
import { locate } from "./locate.ts";
import { isInside } from "./paths.ts";

export interface Directory {
  /** The absolute path, with links as they were given. */
  path: string;
  /** The path with every link resolved. */
  real: string;
  readOnly: boolean;
}

/**
 * Opens the `DIR[:ro]` arguments of the command line, and skips the unusable ones. Throws if none
 * is usable.
 */
export async function openArguments(args: string[], log: Logger): Promise<Directory[]> {
  const opened = await Promise.all(
    args.map((arg) => openDirectory(arg.replace(/(?<=.):ro$/, ""), /.:ro$/.test(arg), log)),
  );
  const directories = opened.flat();
  if (directories.length > 0 || args.length === 0) return directories;
  throw new ToolError("not_configured", "None of the given directories can be used.", {
    hint: "Name at least one directory that exists.",
  });
}

export async function openRoots(roots: string[], log: Logger): Promise<Directory[]> {
  return (await Promise.all(roots.map((root) => openDirectory(root, false, log)))).flat();
}

async function openDirectory(given: string, readOnly: boolean, log: Logger): Promise<Directory[]> {
  const path = resolve(expandHome(given));
  try {
    const real = await realpath(path);
    if ((await stat(real)).isDirectory()) return [{ path, real, readOnly }];
    log.warn(`Skipped ${path}: it is not a directory.`);
  } catch (error) {
    log.warn(`Skipped ${path}: ${messageOf(error)}`);
  }
  return [];
}

interface StateDirectory {
  /** The state directory's path with every link resolved. */
  real: string;
  /** The folder that no tool may reach, both as it was given and with every link resolved. */
  hidden: string[];
}

/**
 * Resolves the state directory, which need not exist yet. If an allowed directory lies inside it,
 * only the `privateFolders` within it are hidden.
 */
export async function locateState(
  given: string,
  privateFolders: string[],
  allowed: Directory[],
): Promise<StateDirectory> {
  const path = resolve(given);
  const found = await locate(path);
  const real = found.failure ? path : found.path;
  const holdsAllowed = allowed.some((directory) => isInside(directory.real, real));
  const hidden = [...new Set([path, real])].flatMap((each) =>
    holdsAllowed ? privateFolders.map((name) => join(each, name)) : each,
  );
  return { real, hidden };
}

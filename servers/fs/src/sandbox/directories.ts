import { realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { expandHome, type Logger, messageOf, ToolError } from "@org/mcp-shared";

export interface Directory {
  /** Absolute, as it was given. */
  path: string;
  /** With every link followed. */
  real: string;
  readOnly: boolean;
}

/** The usable ones of the command line's `DIR[:ro]` words. Throws if all of them are bad. */
export async function openArguments(words: string[], log: Logger): Promise<Directory[]> {
  const opened = await Promise.all(
    words.map((word) => openDirectory(word.replace(/(?<=.):ro$/, ""), /.:ro$/.test(word), log)),
  );
  const directories = opened.flat();
  if (directories.length > 0 || words.length === 0) return directories;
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

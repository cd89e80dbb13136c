import { join, resolve } from "node:path";
import { JOURNAL_FOLDER } from "../journal/journal.ts";
import type { Directory } from "./directories.ts";
import { locate } from "./locate.ts";
import { isInside } from "./paths.ts";

interface StateDirectory {
  real: string;
  /** What no tool may reach, as it was given and with every link followed. */
  hidden: string[];
}

/** Finds the state directory, which need not exist yet. */
export async function locateState(given: string, allowed: Directory[]): Promise<StateDirectory> {
  const path = resolve(given);
  const found = await locate(path);
  const real = found.failure ? path : found.path;
  const holdsAllowed = allowed.some((directory) => isInside(directory.real, real));
  const hidden = [...new Set([path, real])].map((each) =>
    holdsAllowed ? join(each, JOURNAL_FOLDER) : each,
  );
  return { real, hidden };
}

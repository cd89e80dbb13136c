import { lstatSync, type Stats } from "node:fs";
import { basename } from "node:path";
import { type Choice, depthFirst } from "../folders/depth-first.ts";
import { type Entry, entriesOf } from "../folders/entries.ts";
import { requireRegular } from "../sandbox/open.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { reasonOf, type Skipped } from "./skipped.ts";

interface Walk {
  /** Whether to enter a folder, or to visit a file. */
  wants(entry: Entry): boolean;
  visit(entry: Entry, stats: Stats): void;
  skipped: Skipped;
}

/** Visits the regular files at or below a resolved path. Call it within `sandbox.reading`. */
export async function walkFiles(
  sandbox: Sandbox,
  start: string,
  { wants, visit, skipped }: Walk,
  signal: AbortSignal,
): Promise<void> {
  const onUnreadable = ({ name, path }: Entry, error: unknown): void => {
    const isMisspelt = name.includes("\ufffd");
    skipped.add(path, isMisspelt ? "has a name that is not UTF-8" : reasonOf(error, path, signal));
  };
  const visitEntry = (entry: Entry): Choice => {
    if (entry.kind === "other" || !wants(entry)) return "pass";
    if (entry.kind === "directory") return "enter";
    let stats: Stats | undefined;
    try {
      stats = lstatSync(entry.path);
    } catch (error) {
      onUnreadable(entry, error);
    }
    if (stats) visit(entry, stats);
    return "pass";
  };
  const entries = firstEntries(sandbox, start);
  await depthFirst(sandbox, entries, { visit: visitEntry, onUnreadable }, signal);
}

function firstEntries(sandbox: Sandbox, path: string): Entry[] {
  const stats = lstatSync(path, { bigint: true });
  if (stats.isDirectory()) return entriesOf(sandbox, path);
  requireRegular(path, stats);
  return [{ name: basename(path), path, relative: basename(path), depth: 0, kind: "file" }];
}

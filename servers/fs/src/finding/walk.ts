import { lstatSync, type Stats } from "node:fs";
import { basename } from "node:path";
import { type Entry, entriesOf } from "../folders/entries.ts";
import { requireRegular } from "../sandbox/open.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { TimeSlices } from "../scheduling/time-slices.ts";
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
  const slices = new TimeSlices(signal);
  const pending = firstEntries(sandbox, start).reverse();
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    if (slices.isUsedUp) await slices.next();
    if (entry.kind === "other" || !wants(entry)) continue;
    let stats: Stats | undefined;
    try {
      if (entry.kind === "file") stats = lstatSync(entry.path);
      else for (const child of entriesOf(sandbox, entry).reverse()) pending.push(child);
    } catch (error) {
      const isMisspelt = entry.name.includes("\ufffd");
      skipped.add(
        entry.path,
        isMisspelt ? "has a name that is not UTF-8" : reasonOf(error, entry.path, signal),
      );
    }
    if (stats) visit(entry, stats);
  }
}

function firstEntries(sandbox: Sandbox, path: string): Entry[] {
  const stats = lstatSync(path, { bigint: true });
  if (stats.isDirectory()) return entriesOf(sandbox, path);
  requireRegular(path, stats);
  return [{ name: basename(path), path, relative: basename(path), depth: 0, kind: "file" }];
}

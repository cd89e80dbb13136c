import { lstatSync } from "node:fs";
import { basename } from "node:path";
import type { EntryStats } from "../../sandbox/mounts.ts";
import { requireRegular } from "../../sandbox/open.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { TimeSlices } from "../../sandbox/time-slices.ts";
import { type Entry, listEntries } from "./entries.ts";
import { type SkippedFiles, skipReason } from "./skipped.ts";

/** What a walk does after an entry. Only a directory can be entered. */
export type WalkAction = "enter" | "skip" | "stop";

export interface Visitor {
  visit(entry: Entry): WalkAction;
  onUnreadable(entry: Entry, error: unknown): void;
}

/** Visits `entries` and everything below them. The order is the same on every call. */
export async function depthFirst(
  sandbox: Sandbox,
  entries: Entry[],
  { visit, onUnreadable }: Visitor,
  signal: AbortSignal,
): Promise<void> {
  const slices = new TimeSlices(signal);
  const pending = entries.toReversed();
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    if (slices.isExpired) await slices.next();
    const action = visit(entry);
    if (action === "stop") return;
    if (action === "skip" || entry.kind !== "directory") continue;
    try {
      for (const child of listEntries(sandbox, entry).reverse()) pending.push(child);
    } catch (error) {
      onUnreadable(entry, error);
    }
  }
}

interface FileVisitor {
  /** Decides whether a folder is entered or a file is visited. */
  wants(entry: Entry): boolean;
  visit(entry: Entry, stats: EntryStats): void;
  skipped: SkippedFiles;
}

/**
 * Visits the regular files at or below a resolved path. The caller must be inside
 * `sandbox.reading`.
 */
export async function walkFiles(
  sandbox: Sandbox,
  start: string,
  { wants, visit, skipped }: FileVisitor,
  signal: AbortSignal,
): Promise<void> {
  const onUnreadable = ({ name, path }: Entry, error: unknown): void => {
    const hasInvalidName = name.includes("\ufffd");
    skipped.add(
      path,
      hasInvalidName ? "has a name that is not UTF-8" : skipReason(error, path, signal),
    );
  };
  const visitEntry = (entry: Entry): WalkAction => {
    if (entry.kind === "other" || !wants(entry)) return "skip";
    if (entry.kind === "directory") return "enter";
    let stats: EntryStats | undefined;
    try {
      stats = sandbox.mounts.stat(entry.path);
    } catch (error) {
      onUnreadable(entry, error);
    }
    if (stats) visit(entry, stats);
    return "skip";
  };
  const entries = firstEntries(sandbox, start);
  await depthFirst(sandbox, entries, { visit: visitEntry, onUnreadable }, signal);
}

function firstEntries(sandbox: Sandbox, path: string): Entry[] {
  if (sandbox.mounts.stat(path).isDirectory()) return listEntries(sandbox, path);
  if (!sandbox.mounts.find(path)) requireRegular(path, lstatSync(path, { bigint: true }));
  return [{ name: basename(path), path, relative: basename(path), depth: 0, kind: "file" }];
}

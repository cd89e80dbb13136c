import { lstatSync } from "node:fs";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { TimeSlices } from "../scheduling/time-slices.ts";
import { type Entry, entriesOf } from "./entries.ts";

const UNITS = ["B", "KB", "MB", "GB", "TB"];

interface SizedEntry extends Entry {
  size: number;
}

/** A link has the size of its target, or 0 if that is missing or may not be seen. */
export async function sizedEntriesOf(
  sandbox: Sandbox,
  folder: string,
  signal: AbortSignal,
): Promise<SizedEntry[]> {
  const slices = new TimeSlices(signal);
  const sized: SizedEntry[] = [];
  for (const entry of entriesOf(sandbox, folder)) {
    if (slices.isUsedUp) await slices.next();
    try {
      const path = entry.kind === "other" ? await sandbox.resolve(entry.path, "read") : entry.path;
      sized.push({ ...entry, size: lstatSync(path).size });
    } catch {
      sized.push({ ...entry, size: 0 });
    }
  }
  return sized;
}

/** A size as the official server spells it: `5 B`, `4.00 KB`. */
export function formatSize(bytes: number): string {
  const power = Math.max(
    UNITS.findLastIndex((_unit, index) => bytes >= 1024 ** index),
    0,
  );
  return `${(bytes / 1024 ** power).toFixed(power === 0 ? 0 : 2)} ${UNITS[power]}`;
}

import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { printNote } from "../terminal/output.ts";
import type { Entry } from "./entry.ts";
import { LogReader } from "./read.ts";

/** Polling works on every file system, and for a file that does not exist yet. */
const POLL_MS = 100;

/** A log's entries as they are written, until `signal` fires. An emptied log is read anew. */
export async function* follow(path: string, signal: AbortSignal): AsyncGenerator<Entry> {
  let reader = new LogReader(path);
  let inode = (await stat(path).catch(() => undefined))?.ino;
  if (inode === undefined) printNote(`Waiting for ${path} to appear.`);
  while (!signal.aborted) {
    const stats = await stat(path).catch(() => undefined);
    if (stats?.ino !== inode || (stats && stats.size < reader.position)) {
      reader = new LogReader(path);
      inode = stats?.ino;
    }
    if (stats && stats.size > reader.position) yield* reader.added();
    reader.reportDamage();
    await sleep(POLL_MS);
  }
}

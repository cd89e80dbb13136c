import { existsSync, realpathSync } from "node:fs";

/** Whether a database has a write-ahead log. SQLite puts the log beside the target of a link. */
export function hasLog(path: string): boolean {
  try {
    return existsSync(`${realpathSync(path)}-wal`);
  } catch {
    return false;
  }
}

import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemCodeOf } from "@org/mcp-shared";

const PREFIX = "mcp-db-files-";

/** A private folder for the copy of the user's files. Those that killed servers left are removed. */
export async function createCopyFolder(): Promise<string> {
  for (const name of await readdir(tmpdir())) {
    const owner = name.startsWith(PREFIX) && Number.parseInt(name.slice(PREFIX.length), 10);
    // Another user's cannot be removed, and need not be.
    if (owner && hasEnded(owner)) {
      await removeCopyFolder(join(tmpdir(), name)).catch(() => undefined);
    }
  }
  return mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`));
}

export function removeCopyFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === "ESRCH";
  }
}

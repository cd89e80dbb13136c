import {
  type BigIntStats,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  lstatSync,
  openSync,
  renameSync,
  rmSync,
} from "node:fs";
import { systemCodeOf } from "@org/mcp-shared";
import { type Content, changedMeanwhile, pour, stampOf } from "../journal/content.ts";
import { GUARD_FLAGS } from "../sandbox/open.ts";
import type { TimeSlices } from "../scheduling/time-slices.ts";

/** A locked folder, a foreign owner or a file that is a mount point rules out a rename. */
const RENAME_OBSTACLES = new Set(["EACCES", "EPERM", "EINVAL", "EBUSY", "EXDEV", "EROFS"]);

interface Saving {
  path: string;
  content: Content;
  /** The state that the caller found the file in. */
  seen: BigIntStats;
  /** A free name in the same folder. */
  temporary: string;
  slices: TimeSlices;
  /** Called before the first old byte is overwritten. It may refuse by throwing. */
  beforeInPlace(): void;
}

/** Gives a file new content, and keeps its mode, owner and other names. */
export async function save(saving: Saving): Promise<void> {
  // A rename would part the file from its other names.
  if (saving.seen.nlink > 1n) return saveInPlace(saving);
  try {
    await saveByRename(saving);
  } catch (error) {
    if (!RENAME_OBSTACLES.has(systemCodeOf(error) ?? "")) throw error;
    await saveInPlace(saving);
  }
}

/** Whenever this is interrupted, the file has its old content or its new. */
async function saveByRename(saving: Saving): Promise<void> {
  const { path, content, seen, temporary, slices } = saving;
  const fd = openSync(temporary, "wx", 0o600);
  try {
    try {
      await pour(content, slices, fd);
      const own = fstatSync(fd, { bigint: true });
      // The owner goes first, as changing it clears the setuid and setgid bits.
      if (own.uid !== seen.uid || own.gid !== seen.gid) {
        fchownSync(fd, Number(seen.uid), Number(seen.gid));
      }
      fchmodSync(fd, Number(seen.mode & 0o7777n));
      fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
    requireUnchanged(saving);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

async function saveInPlace(saving: Saving): Promise<void> {
  const { path, content, seen, slices } = saving;
  const fd = openSync(path, constants.O_WRONLY | GUARD_FLAGS);
  try {
    requireUnchanged(saving);
    saving.beforeInPlace();
    await pour(content, slices, fd);
    ftruncateSync(fd, content.size);
    // A write clears the setuid and setgid bits, which only the owner may set again.
    const { mode, uid } = fstatSync(fd, { bigint: true });
    if (mode !== seen.mode && Number(uid) === process.getuid?.()) {
      fchmodSync(fd, Number(seen.mode & 0o7777n));
    }
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

function requireUnchanged({ path, seen }: Saving): void {
  const now = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  if (!now || stampOf(now) !== stampOf(seen)) throw changedMeanwhile(path);
}

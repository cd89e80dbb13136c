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
import { GUARD_FLAGS } from "../../sandbox/open.ts";
import type { TimeSlices } from "../../sandbox/time-slices.ts";
import {
  type Content,
  concurrentChangeError,
  fileFingerprint,
  streamContent,
} from "../journal/content.ts";

/**
 * The errors that mean that a rename cannot work: a read-only folder, another owner, or a file that
 * is a mount point.
 */
const RENAME_ERRORS = new Set(["EACCES", "EPERM", "EINVAL", "EBUSY", "EXDEV", "EROFS"]);

interface SaveRequest {
  path: string;
  content: Content;
  /** The file's stats when the caller checked its content. */
  stats: BigIntStats;
  /** An unused name in the same folder. */
  temporary: string;
  slices: TimeSlices;
  /**
   * This callback runs before the first old byte is overwritten. It can throw to prevent the write.
   */
  beforeInPlace(): void;
}

/** Replaces the content of a file, and keeps its mode, owner and hard links. */
export async function save(request: SaveRequest): Promise<void> {
  // A rename would separate the file from its other hard links.
  if (request.stats.nlink > 1n) return saveInPlace(request);
  try {
    await saveByRename(request);
  } catch (error) {
    if (!RENAME_ERRORS.has(systemCodeOf(error) ?? "")) throw error;
    await saveInPlace(request);
  }
}

/**
 * An atomic save: after an interruption, the file has either its old content or its new content.
 */
async function saveByRename(request: SaveRequest): Promise<void> {
  const { path, content, stats, temporary, slices } = request;
  const fd = openSync(temporary, "wx", 0o600);
  try {
    try {
      await streamContent(content, slices, fd);
      const created = fstatSync(fd, { bigint: true });
      // The owner is set before the mode, because changing the owner clears the setuid and setgid
      // bits.
      if (created.uid !== stats.uid || created.gid !== stats.gid) {
        fchownSync(fd, Number(stats.uid), Number(stats.gid));
      }
      fchmodSync(fd, Number(stats.mode & 0o7777n));
      fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
    requireUnchanged(request);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

async function saveInPlace(request: SaveRequest): Promise<void> {
  const { path, content, stats, slices } = request;
  const fd = openSync(path, constants.O_WRONLY | GUARD_FLAGS);
  try {
    requireUnchanged(request);
    request.beforeInPlace();
    await streamContent(content, slices, fd);
    ftruncateSync(fd, content.size);
    // A write clears the setuid and setgid bits, which only the owner may set again.
    const { mode, uid } = fstatSync(fd, { bigint: true });
    if (mode !== stats.mode && Number(uid) === process.getuid?.()) {
      fchmodSync(fd, Number(stats.mode & 0o7777n));
    }
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

function requireUnchanged({ path, stats }: SaveRequest): void {
  const current = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  if (!current || fileFingerprint(current) !== fileFingerprint(stats)) {
    throw concurrentChangeError(path);
  }
}

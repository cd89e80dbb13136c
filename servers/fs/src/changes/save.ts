import { randomBytes } from "node:crypto";
import { type BigIntStats, constants } from "node:fs";
import { access, type FileHandle, lstat, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { systemCodeOf, ToolError } from "@org/mcp-shared";
import { GUARD_FLAGS, requireRegular } from "../sandbox/open.ts";
import { unlessMissing } from "../sandbox/system-errors.ts";

/** A locked folder, a foreign owner or a file that is a mount point rules out a rename. */
const RENAME_OBSTACLES = new Set(["EACCES", "EPERM", "EINVAL", "EBUSY", "EXDEV", "EROFS"]);

/** Gives a file new content. `seen` is the state that the caller found it in, if it existed. */
export async function save(
  path: string,
  bytes: Buffer,
  seen: BigIntStats | undefined,
  signal: AbortSignal,
): Promise<void> {
  if (!seen) {
    await requireParent(path);
    return saveByRename(path, bytes, seen, signal);
  }
  await requireWritable(path, seen);
  // A rename would part the file from its other names.
  if (seen.nlink > 1n) return saveInPlace(path, bytes, seen, signal);
  try {
    await saveByRename(path, bytes, seen, signal);
  } catch (error) {
    if (!RENAME_OBSTACLES.has(systemCodeOf(error) ?? "")) throw error;
    await saveInPlace(path, bytes, seen, signal);
  }
}

export async function requireParent(path: string): Promise<void> {
  if (await lstat(dirname(path)).catch(unlessMissing)) return;
  throw new ToolError("not_found", `ENOENT: Parent directory does not exist: ${dirname(path)}`, {
    hint: "Make it with create_directory first.",
  });
}

async function requireWritable(path: string, stats: BigIntStats): Promise<void> {
  requireRegular(path, stats);
  // The system would let root, and any rename, pass over the mode.
  if ((stats.mode & 0o222n) === 0n) {
    throw new ToolError("permission_denied", `EACCES: ${path} is marked read-only.`, {
      hint: "Ask the user to make it writable.",
    });
  }
  await access(path, constants.W_OK);
}

/** Whenever this is interrupted, the file has its old content or its new. */
async function saveByRename(
  path: string,
  bytes: Buffer,
  seen: BigIntStats | undefined,
  signal: AbortSignal,
): Promise<void> {
  // Not made from the file's name, which may be as long as a name can be.
  const temporary = join(dirname(path), `.mcp-fs-${randomBytes(8).toString("hex")}.tmp`);
  const handle = await open(temporary, "wx", seen ? 0o600 : 0o666);
  try {
    try {
      await handle.writeFile(bytes);
      if (seen) await copyOwnerAndMode(handle, seen);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await requireUnchanged(path, seen);
    signal.throwIfAborted();
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

async function copyOwnerAndMode(
  handle: FileHandle,
  { uid, gid, mode }: BigIntStats,
): Promise<void> {
  const own = await handle.stat({ bigint: true });
  // The owner goes first, as changing it clears the setuid and setgid bits.
  if (own.uid !== uid || own.gid !== gid) await handle.chown(Number(uid), Number(gid));
  await handle.chmod(Number(mode & 0o7777n));
}

async function saveInPlace(
  path: string,
  bytes: Buffer,
  seen: BigIntStats,
  signal: AbortSignal,
): Promise<void> {
  const handle = await open(path, constants.O_WRONLY | GUARD_FLAGS);
  try {
    await requireUnchanged(path, seen);
    signal.throwIfAborted();
    const oldSize = Number(seen.size);
    // The file grows first, so that a full disk shows before any old byte is overwritten.
    await writeAt(handle, bytes.subarray(oldSize), oldSize).catch(async (error: unknown) => {
      await handle.truncate(oldSize);
      throw error;
    });
    await writeAt(handle, bytes.subarray(0, oldSize), 0);
    await handle.truncate(bytes.length);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

async function writeAt(handle: FileHandle, bytes: Buffer, position: number): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    done += (await handle.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

async function requireUnchanged(path: string, seen: BigIntStats | undefined): Promise<void> {
  const now = await lstat(path, { bigint: true }).catch(unlessMissing);
  if ((["ino", "size", "mtimeNs"] as const).every((fact) => now?.[fact] === seen?.[fact])) return;
  throw new ToolError(
    "conflict",
    `Another program changed ${path} meanwhile, so it was not saved.`,
  );
}

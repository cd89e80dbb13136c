// What the server and the unpacking worker agree on.
import type { ArchiveFormat } from "./names.ts";

export const MAX_UNPACKED_BYTES: number = 1024 ** 3;
export const MAX_ENTRIES = 100_000;
export const MAX_NAME_LENGTH = 4096;

/**
 * An entry as the archive stores it. Its content is unpacked to a file named after its index, so no
 * name from an archive ever reaches the disk.
 */
export interface StoredEntry {
  name: string;
  kind: "file" | "directory" | "link";
  size: number;
  mode: number;
  mtimeMs: number;
  /** Where a symbolic link points. */
  target?: string | undefined;
  /** Why the content cannot be read, as in "is encrypted". */
  problem?: string | undefined;
}

export interface Job {
  format: ArchiveFormat;
  /** The archive's file on the disk. */
  source: string;
  /** The folder for the unpacked files. */
  folder: string;
  /**
   * The entries of a ZIP archive to unpack. Without them, the job lists the entries. The other
   * formats can only be read from start to end, so listing unpacks them whole.
   */
  indexes?: number[];
}

export interface JobResult {
  entries: StoredEntry[];
  /** The entries that were asked for and turned out to be damaged. */
  damaged: number[];
}

import { isUtf8 } from "node:buffer";
import { closeSync } from "node:fs";
import { text } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { UnsupportedInputError } from "@org/mcp-shared/workers";
import { type Entry, fromFdPromise, getFileNameLowLevel, type ZipFile } from "yauzl";
import { type Job, type JobResult, MAX_NAME_LENGTH, type StoredEntry } from "./jobs.ts";
import { checkCount, isDamage, openSource, saveEntry } from "./streams.ts";

const TYPE_MASK = 0o170000;
const SYMBOLIC_LINK = 0o120000;
const UTF8_FLAG = 0x800;

/** The entries of the last archive, so that reading its files one by one lists it only once. */
let lastListing: { folder: string; entries: Entry[] } | undefined;

export async function readZip({ source, folder, indexes }: Job): Promise<JobResult> {
  const fd = openSource(source);
  // The library would refuse a whole archive for one name with `..`, so names are decoded here.
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
  const zip = await fromFdPromise(fd, options).catch((error: unknown) => {
    closeSync(fd);
    throw explain(error);
  });
  try {
    if (lastListing?.folder !== folder) lastListing = { folder, entries: await listEntries(zip) };
    const { entries } = lastListing;
    const result: JobResult = { entries: [], damaged: [] };
    if (!indexes) for (const entry of entries) result.entries.push(await describe(zip, entry));
    for (const index of indexes ?? []) {
      const entry = entries[index];
      if (!entry || !(await unpack(zip, entry, folder, index))) result.damaged.push(index);
    }
    return result;
  } catch (error) {
    throw explain(error);
  } finally {
    zip.close();
  }
}

async function listEntries(zip: ZipFile): Promise<Entry[]> {
  checkCount(zip.entryCount);
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  return entries;
}

async function describe(zip: ZipFile, entry: Entry): Promise<StoredEntry> {
  const { fileNameRaw, extraFields, uncompressedSize: size } = entry;
  // The zip programs of Linux and macOS write UTF-8 without setting the flag for it.
  const flags = entry.generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  const name = getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
  const unixMode = entry.externalFileAttributes >>> 16;
  const isFolder = name.endsWith("/");
  const mode = unixMode & 0o777 || (isFolder ? 0o755 : 0o644);
  const common = { name, size, mode, mtimeMs: entry.getLastModDate().getTime() };
  if (isFolder) return { ...common, kind: "directory" };
  if (entry.isEncrypted()) return { ...common, kind: "file", problem: "is encrypted" };
  if (!entry.canDecodeFileData()) {
    return { ...common, kind: "file", problem: "is compressed with another method than Deflate" };
  }
  if ((unixMode & TYPE_MASK) !== SYMBOLIC_LINK || size > MAX_NAME_LENGTH) {
    return { ...common, kind: "file" };
  }
  return { ...common, kind: "link", target: await text(await zip.openReadStreamPromise(entry)) };
}

/** Returns false if the entry is damaged. The library checks its size, but not its checksum. */
async function unpack(zip: ZipFile, entry: Entry, folder: string, index: number): Promise<boolean> {
  let checksum = 0;
  try {
    await saveEntry(folder, index, await zip.openReadStreamPromise(entry), (chunk) => {
      checksum = crc32(chunk, checksum);
    });
    return checksum === entry.crc32;
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  }
}

function explain(error: unknown): unknown {
  if (/strong encryption/.test(`${error}`)) return new UnsupportedInputError("is encrypted");
  if (/multi-disk/.test(`${error}`)) {
    return new UnsupportedInputError("is one part of a split archive");
  }
  return error;
}

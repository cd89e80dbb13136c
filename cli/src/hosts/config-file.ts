import { isUtf8 } from "node:buffer";
import { constants } from "node:fs";
import {
  access,
  chmod,
  copyFile,
  mkdir,
  readFile,
  readlink,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { messageOf, systemCodeOf } from "@org/mcp-shared/errors";
import { CliError } from "../terminal/errors.ts";

const MAX_MEBIBYTES = 16;
const BOM = "\ufeff";

/** Returns the bytes of a config file, or `undefined` if there is no such file. */
export async function readConfig(path: string): Promise<Buffer | undefined> {
  try {
    if ((await stat(path)).size > MAX_MEBIBYTES * 2 ** 20) {
      throw new Error(`it is larger than ${MAX_MEBIBYTES} MiB`);
    }
    return await readFile(path);
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return undefined;
    throw new CliError(`Could not read ${path}: ${messageOf(error)}`, "Check the path.");
  }
}

/** Passes a config's text through `edit`, and returns the path of the backup if one was made. */
export async function editConfig(
  path: string,
  edit: (text: string) => string,
): Promise<string | undefined> {
  const bytes = await readConfig(path);
  const before = String(bytes ?? "");
  if (bytes && (!isUtf8(bytes) || bytes.includes(0))) {
    throw new CliError(
      `${path} is not UTF-8, which hosts expect.`,
      "Save it as UTF-8, and try again.",
    );
  }
  const bom = before.startsWith(BOM) ? BOM : "";
  const after = bom + edit(before.slice(bom.length));
  if (after === before) return undefined;
  try {
    if (bytes) return await replace(path, after);
    // If the path is a symbolic link to a missing file, the file is created and the link stays.
    const target = resolve(dirname(path), await readlink(path).catch(() => path));
    await mkdir(dirname(target), { recursive: true });
    // Only the owner may read the file, because users put API keys in it.
    await writeFile(target, after, { flag: "wx", mode: 0o600 });
    return undefined;
  } catch (error) {
    throw new CliError(
      `Could not write ${path}: ${messageOf(error)}`,
      "It is as it was. Without --write, the entries are printed for you to paste.",
    );
  }
}

/**
 * Replaces the file by a rename, so that a host never reads half a file. If `path` is a symbolic
 * link, the link's target is replaced. Returns the path of the backup.
 */
async function replace(path: string, text: string): Promise<string> {
  const real = await realpath(path);
  await access(real, constants.W_OK);
  const backup = `${path}.${new Date().toISOString().replace(/\D/g, "")}.bak`;
  await copyFile(real, backup, constants.COPYFILE_EXCL);
  const tempFile = `${real}.${process.pid}.tmp`;
  try {
    await writeFile(tempFile, text, { flag: "wx", mode: 0o600 });
    await chmod(tempFile, (await stat(real)).mode);
    await rename(tempFile, real);
  } finally {
    await rm(tempFile, { force: true });
  }
  return backup;
}

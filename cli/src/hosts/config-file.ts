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
import { Failure } from "../failure.ts";

const MAX_MEBIBYTES = 16;
const MARK = "\ufeff";

/** The bytes of a config, or `undefined` if there is no such file. */
export async function readConfig(path: string): Promise<Buffer | undefined> {
  try {
    if ((await stat(path)).size > MAX_MEBIBYTES * 2 ** 20) {
      throw new Error(`it is larger than ${MAX_MEBIBYTES} MiB`);
    }
    return await readFile(path);
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return undefined;
    throw new Failure(`Could not read ${path}: ${messageOf(error)}`, "Check the path.");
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
    throw new Failure(
      `${path} is not UTF-8, which hosts expect.`,
      "Save it as UTF-8, and try again.",
    );
  }
  const mark = before.startsWith(MARK) ? MARK : "";
  const after = mark + edit(before.slice(mark.length));
  if (after === before) return undefined;
  try {
    if (bytes) return await replace(path, after);
    // A link whose file is not there yet stays a link.
    const target = resolve(dirname(path), await readlink(path).catch(() => path));
    await mkdir(dirname(target), { recursive: true });
    // Keys end up in this file.
    await writeFile(target, after, { flag: "wx", mode: 0o600 });
    return undefined;
  } catch (error) {
    throw new Failure(
      `Could not write ${path}: ${messageOf(error)}`,
      "It is as it was. Without --write, the entries are printed for you to paste.",
    );
  }
}

/** By rename, so that a host never reads half a file, and beside the real file if this is a link. */
async function replace(path: string, text: string): Promise<string> {
  const real = await realpath(path);
  await access(real, constants.W_OK);
  const backup = `${path}.${new Date().toISOString().replace(/\D/g, "")}.bak`;
  await copyFile(real, backup, constants.COPYFILE_EXCL);
  const draft = `${real}.${process.pid}.tmp`;
  try {
    await writeFile(draft, text, { flag: "wx", mode: 0o600 });
    await chmod(draft, (await stat(real)).mode);
    await rename(draft, real);
  } finally {
    await rm(draft, { force: true });
  }
  return backup;
}

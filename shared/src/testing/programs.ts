import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of `names` that is installed. Debian keeps servers out of a plain user's PATH. */
export function findProgram(...names: string[]): string | undefined {
  return [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

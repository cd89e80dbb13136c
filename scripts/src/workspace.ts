import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../../", import.meta.url));

/** Every folder under servers/, so that a new server is documented and checked with no list to edit. */
export function serverNames(): string[] {
  return readdirSync(join(ROOT, "servers"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
}

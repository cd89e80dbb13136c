import { sep } from "node:path";
import { ToolError } from "@org/mcp-shared";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { entriesOf } from "./entries.ts";

/** The allowed directories, and the entries of the folder that `typed` has reached. */
export async function completePath(
  typed: string,
  { sandbox }: { sandbox: Sandbox },
): Promise<string[]> {
  const folder = typed.slice(0, Math.max(typed.lastIndexOf("/"), typed.lastIndexOf(sep)) + 1);
  const directories = sandbox.directories
    .map(({ path }) => (path.endsWith(sep) ? path : path + sep))
    .filter((path) => path !== typed);
  const entries = await sandbox
    .reading(folder, (path) => entriesOf(sandbox, path))
    .catch((error: unknown) => {
      if (error instanceof ToolError) return [];
      throw error;
    });
  const paths = entries.map(({ name, kind }) => folder + name + (kind === "directory" ? sep : ""));
  return [...new Set([...directories, ...paths])];
}

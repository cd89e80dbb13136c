import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ServerDefinition } from "@org/mcp-shared/catalog";
import type * as z from "zod";

export const ROOT: string = fileURLToPath(new URL("../../../", import.meta.url));

/**
 * Lists the folders under servers/, so that a new server is documented and checked automatically.
 */
export function serverNames(): string[] {
  return readdirSync(join(ROOT, "servers"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
}

/** Imports a server's definition. */
export async function definitionOf(name: string): Promise<ServerDefinition<never, z.ZodRawShape>> {
  return (await import(new URL(`../../../servers/${name}/src/server.ts`, import.meta.url).href))
    .server;
}

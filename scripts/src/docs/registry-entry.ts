import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describeOption, listOptions } from "@org/mcp-shared/catalog";
import { definitionOf, ROOT } from "../workspace/index.ts";

const SCHEMA = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";

/**
 * Generates a server's `server.json`, from which clients of the MCP registry build an install form.
 */
export async function registryEntryOf(folder: string): Promise<string> {
  const { name, mcpName, version, description } = JSON.parse(
    readFileSync(join(ROOT, "servers", folder, "package.json"), "utf8"),
  );
  const server = await definitionOf(folder);
  const options = listOptions(server.name, server.options);
  const npmPackage = {
    registryType: "npm",
    identifier: name,
    version,
    transport: { type: "stdio" },
    packageArguments: options
      .filter(({ metadata }) => metadata.kind === "positionals")
      .map((option) => ({
        type: "positional",
        valueHint: option.key,
        description: describeOption(option),
        isRepeated: true,
      })),
    // Flags are listed by their environment variables, because an install form can set only those.
    environmentVariables: options
      .filter(({ metadata }) => metadata.kind !== "positionals")
      .map((option) => ({
        name: option.variable,
        description: describeOption(option),
        ...(option.metadata.kind === "flag" && { format: "boolean" }),
        ...(option.metadata.kind === "secret" && { isSecret: true }),
      })),
  };
  return `${JSON.stringify({ $schema: SCHEMA, name: mcpName, description, version, packages: [npmPackage] }, null, 2)}\n`;
}

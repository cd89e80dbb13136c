import { readFileSync } from "node:fs";
import { join } from "node:path";
import { explain, nameOptions } from "@org/mcp-shared/catalog";
import { definitionOf, ROOT } from "../workspace.ts";

const SCHEMA = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";

/** A server's `server.json`, from which the MCP registry's clients build their install form. */
export async function registryEntryOf(folder: string): Promise<string> {
  const { name, mcpName, version, description } = JSON.parse(
    readFileSync(join(ROOT, "servers", folder, "package.json"), "utf8"),
  );
  const server = await definitionOf(folder);
  const options = nameOptions(server.name, server.options);
  const npmPackage = {
    registryType: "npm",
    identifier: name,
    version,
    transport: { type: "stdio" },
    packageArguments: options
      .filter(({ facts }) => facts.kind === "positionals")
      .map((option) => ({
        type: "positional",
        valueHint: option.key,
        description: explain(option),
        isRepeated: true,
      })),
    // Every flag has a variable too, and those are what a form can fill in.
    environmentVariables: options
      .filter(({ facts }) => facts.kind !== "positionals")
      .map((option) => ({
        name: option.variable,
        description: explain(option),
        ...(option.facts.kind === "flag" && { format: "boolean" }),
        ...(option.facts.kind === "secret" && { isSecret: true }),
      })),
  };
  return `${JSON.stringify({ $schema: SCHEMA, name: mcpName, description, version, packages: [npmPackage] }, null, 2)}\n`;
}

import type { Command } from "@commander-js/extra-typings";
import type { Prompt, Tool } from "@modelcontextprotocol/client";
import { type Catalog, readCatalog } from "../client/catalog.ts";
import { withServer } from "../client/with-server.ts";
import { schemaTypes } from "../protocol/schema.ts";
import { colors, print, printJson } from "../terminal/output.ts";
import { safeLine } from "../terminal/text.ts";
import { clientCommand } from "./options.ts";

type Item = [name: string, details: string, description: string | undefined];

export function define(command: Command, serverCommand: string[]): void {
  clientCommand(command).action(async (options) => {
    const catalog = await withServer(options, serverCommand, readCatalog);
    if (options.json) printJson(catalog);
    else printCatalog(catalog);
  });
}

function printCatalog(catalog: Catalog): void {
  const { server, protocolVersion, tools, resources, resourceTemplates, prompts } = catalog;
  const name = server ? `${server.name} ${server.version}` : "An unnamed server";
  print(safeLine(`${name}, protocol ${protocolVersion}`));
  printSection("Tools", tools.map(toolItem));
  printSection("Resources", [
    ...resources.map(({ uri, name, description }): Item => [uri, "", description ?? name]),
    ...resourceTemplates.map(
      ({ uriTemplate, description }): Item => [uriTemplate, "", description],
    ),
  ]);
  printSection("Prompts", prompts.map(promptItem));
}

function printSection(title: string, items: Item[]): void {
  if (items.length === 0) return;
  print(`\n${colors.bold(`${title} (${items.length})`)}`);
  const width = (process.stdout.columns || Number.POSITIVE_INFINITY) - 6;
  for (const [name, details, description] of items) {
    print(`  ${colors.cyan(safeLine(name))} ${safeLine(details)}`.trimEnd());
    if (description) print(`      ${colors.dim(safeLine(description, width))}`);
  }
}

function toolItem({ name, description, inputSchema, annotations }: Tool): Item {
  const words = Object.entries(inputSchema.properties ?? {}).map(([key, schema]) =>
    formatArgument(
      `${key}=${schemaTypes(schema).join("|") || "any"}`,
      inputSchema.required?.includes(key),
    ),
  );
  return [name, [...words, annotations?.readOnlyHint ? "(read-only)" : ""].join(" "), description];
}

function promptItem({ name, description, arguments: declared = [] }: Prompt): Item {
  const words = declared.map((argument) =>
    formatArgument(`${argument.name}=string`, argument.required),
  );
  return [name, words.join(" "), description];
}

function formatArgument(word: string, isRequired = false): string {
  return isRequired ? word : `[${word}]`;
}

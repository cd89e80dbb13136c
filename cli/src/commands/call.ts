import type { Command } from "@commander-js/extra-typings";
import type { CallToolResult } from "@modelcontextprotocol/client";
import { parseArguments, parseJsonArguments, splitPairs } from "../client/arguments.ts";
import { readTools } from "../client/catalog.ts";
import { renderBlock } from "../client/content.ts";
import { withServer } from "../client/with-server.ts";
import { EXIT } from "../terminal/errors.ts";
import { print, printJson, printNote } from "../terminal/output.ts";
import { clientCommand } from "./options.ts";

export function define(command: Command, serverCommand: string[]): void {
  clientCommand(command, "TOOL [key=value...]")
    .argument("<TOOL>", "the tool's name")
    .argument("[key=value...]", "its arguments, typed by its schema; repeat a key for a list")
    .option("--args <JSON>", "arguments as one JSON object, sent unchecked")
    .action(async (name, words, options) => {
      const pairs = splitPairs(words);
      const unchecked = parseJsonArguments(options.args);
      const result = await withServer(options, serverCommand, async (client, request) => {
        // A tool that is not listed is still called, because only the server knows if it exists.
        const tool = (await readTools(client, request)).find((tool) => tool.name === name);
        const args = { ...unchecked, ...parseArguments(pairs, tool?.inputSchema) };
        return client.callTool({ name, arguments: args }, request);
      });
      if (result.isError) process.exitCode = EXIT.failure;
      if (options.json) printJson(result);
      else printResult(result);
    });
}

function printResult({ content, structuredContent, isError }: CallToolResult): void {
  const printBlock = isError ? printNote : print;
  for (const block of content) printBlock(renderBlock(block));
  if (content.length === 0 && structuredContent !== undefined) printJson(structuredContent);
}

import type { Command } from "@commander-js/extra-typings";
import type { Prompt } from "@modelcontextprotocol/client";
import { type Pair, parseArguments, splitPairs } from "../client/arguments.ts";
import { readPrompts } from "../client/catalog.ts";
import { renderBlock } from "../client/content.ts";
import { withServer } from "../client/with-server.ts";
import { colors, print, printJson } from "../terminal/output.ts";
import { clientCommand } from "./options.ts";

export function define(command: Command, serverCommand: string[]): void {
  clientCommand(command, "NAME [key=value...]")
    .argument("<NAME>", "the prompt's name")
    .argument("[key=value...]", "its arguments")
    .action(async (name, words, options) => {
      const pairs = splitPairs(words);
      const result = await withServer(options, serverCommand, async (client, request) => {
        const prompt = (await readPrompts(client, request)).find((prompt) => prompt.name === name);
        if (prompt) checkNames(pairs, prompt);
        return client.getPrompt({ name, arguments: Object.fromEntries(pairs) }, request);
      });
      if (options.json) return printJson(result);
      for (const { role, content } of result.messages) {
        print(`${colors.bold(`${role}:`)} ${renderBlock(content)}`);
      }
    });
}

/** Every argument of a prompt is a string, so only an unknown or repeated name can be wrong. */
function checkNames(pairs: Pair[], { arguments: declared = [] }: Prompt): void {
  const properties = Object.fromEntries(declared.map(({ name }) => [name, { type: "string" }]));
  parseArguments(pairs, { properties });
}

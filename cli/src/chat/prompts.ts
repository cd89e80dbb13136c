import type { Prompt } from "@modelcontextprotocol/client";
import { messageOf } from "@org/mcp-shared/errors";
import { CliError } from "../terminal/errors.ts";
import { toPart } from "./content.ts";
import { type Message, partsToText } from "./models/model.ts";
import { listFromServers, REQUEST_OPTIONS, type Server } from "./servers.ts";

/** Matches `/name`, but not a first word such as `/etc/hosts`, which is a path. */
export const SLASH_COMMAND = /^\/([\w:.-]+)(?:\s+|$)/;

const WORD = /(?:[^\s"]+|"[^"]*"|")+/g;

function listPrompts(servers: Server[]): Promise<Array<{ server: Server; item: Prompt }>> {
  return listFromServers(
    servers,
    "prompts",
    async (client) => (await client.listPrompts()).prompts,
  );
}

export async function promptUsages(servers: Server[]): Promise<string[]> {
  return (await listPrompts(servers)).map(({ item }) => formatUsage(item));
}

/** Gets the messages of the prompt that `/name ARGUMENTS` or `/server:name ARGUMENTS` names. */
export async function runPrompt(line: string, servers: Server[]): Promise<Message[]> {
  const [start = "", name = ""] = SLASH_COMMAND.exec(line) ?? [];
  const all = await listPrompts(servers);
  const [found, ...others] = all.filter(({ server, item }) =>
    [item.name, `${server.name}:${item.name}`].includes(name),
  );
  if (!found) throw new CliError(`No server has the prompt /${name}.`, "/help lists the prompts.");
  if (others.length > 0) {
    throw new CliError(
      `Several servers have /${name}.`,
      `Name one, as in /${found.server.name}:${name}.`,
    );
  }

  const { server, item } = found;
  const args = parsePromptArguments(line.slice(start.length), item);
  const { messages } = await server.client
    .getPrompt({ name: item.name, arguments: args }, REQUEST_OPTIONS)
    .catch((error: unknown) => {
      throw new CliError(`/${name} failed: ${messageOf(error)}`, `Write: ${formatUsage(item)}`);
    });
  return messages.map(({ role, content }) => {
    const parts = [toPart(content)];
    return role === "user" ? { role, parts } : { role, text: partsToText(parts), calls: [] };
  });
}

/**
 * Reads a prompt's arguments. `key=value` sets an argument by name. Other words fill the required
 * arguments in order, and the last of those arguments gets all the remaining words.
 */
export function parsePromptArguments(text: string, prompt: Prompt): Record<string, string> {
  const declared = prompt.arguments ?? [];
  const args = new Map<string, string>();
  const positional: string[] = [];
  const unquote = (word: string): string => word.replace(/^"(.*)"$/s, "$1");
  for (const word of text.match(WORD) ?? []) {
    const key = declared.find(({ name }) => word.startsWith(`${name}=`))?.name;
    if (key) args.set(key, unquote(word.slice(key.length + 1)));
    else positional.push(word);
  }
  const unset = declared.filter(({ name }) => !args.has(name));
  const required = unset.filter(({ required }) => required);
  const slots = required.length > 0 ? required : unset.slice(0, 1);
  for (const [index, { name }] of slots.entries()) {
    const words = positional.splice(0, index === slots.length - 1 ? positional.length : 1);
    if (words.length > 0) {
      args.set(name, words.length === 1 ? unquote(words.join()) : words.join(" "));
    }
  }
  const missing = required.find(({ name }) => !args.has(name));
  if (!missing && positional.length === 0) return Object.fromEntries(args);
  throw new CliError(
    missing
      ? `/${prompt.name} needs ${missing.name}.`
      : `/${prompt.name} has no argument for "${positional.join(" ")}".`,
    `Write: ${formatUsage(prompt)}`,
  );
}

function formatUsage({ name, arguments: declared = [] }: Prompt): string {
  const words = declared.map(({ name, required }) => (required ? `${name}=…` : `[${name}=…]`));
  return [`/${name}`, ...words].join(" ");
}

import type { Prompt } from "@modelcontextprotocol/client";
import { messageOf } from "@org/mcp-shared/errors";
import { Failure } from "../failure.ts";
import { partOf } from "./content.ts";
import { gather, REQUEST, type Server } from "./servers.ts";
import { type Message, textOf } from "./transcript.ts";

/** A first word such as `/etc/hosts` is a path. */
export const SLASH_COMMAND = /^\/([\w:.-]+)(?:\s+|$)/;

const WORD = /(?:[^\s"]+|"[^"]*"|")+/g;

function listPrompts(servers: Server[]): Promise<Array<{ server: Server; item: Prompt }>> {
  return gather(servers, "prompts", async (client) => (await client.listPrompts()).prompts);
}

export async function promptUsages(servers: Server[]): Promise<string[]> {
  return (await listPrompts(servers)).map(({ item }) => usageOf(item));
}

/** The messages of `/name ARGUMENTS` or `/server:name ARGUMENTS`. */
export async function runPrompt(line: string, servers: Server[]): Promise<Message[]> {
  const [start = "", name = ""] = SLASH_COMMAND.exec(line) ?? [];
  const all = await listPrompts(servers);
  const [found, ...others] = all.filter(({ server, item }) =>
    [item.name, `${server.name}:${item.name}`].includes(name),
  );
  if (!found) throw new Failure(`No server has the prompt /${name}.`, "/help lists the prompts.");
  if (others.length > 0) {
    throw new Failure(
      `Several servers have /${name}.`,
      `Name one, as in /${found.server.name}:${name}.`,
    );
  }

  const { server, item } = found;
  const args = promptArguments(line.slice(start.length), item);
  const { messages } = await server.client
    .getPrompt({ name: item.name, arguments: args }, REQUEST)
    .catch((error: unknown) => {
      throw new Failure(`/${name} failed: ${messageOf(error)}`, `Write: ${usageOf(item)}`);
    });
  return messages.map(({ role, content }) => {
    const parts = [partOf(content)];
    return role === "user" ? { role, parts } : { role, text: textOf(parts), calls: [] };
  });
}

/** `key=value` names an argument. Other words fill the required ones in order, and the last takes the rest. */
export function promptArguments(text: string, prompt: Prompt): Record<string, string> {
  const declared = prompt.arguments ?? [];
  const args = new Map<string, string>();
  const loose: string[] = [];
  const unquote = (word: string): string => word.replace(/^"(.*)"$/s, "$1");
  for (const word of text.match(WORD) ?? []) {
    const key = declared.find(({ name }) => word.startsWith(`${name}=`))?.name;
    if (key) args.set(key, unquote(word.slice(key.length + 1)));
    else loose.push(word);
  }
  const open = declared.filter(({ name }) => !args.has(name));
  const required = open.filter(({ required }) => required);
  const slots = required.length > 0 ? required : open.slice(0, 1);
  for (const [index, { name }] of slots.entries()) {
    const words = loose.splice(0, index === slots.length - 1 ? loose.length : 1);
    if (words.length > 0) {
      args.set(name, words.length === 1 ? unquote(words.join()) : words.join(" "));
    }
  }
  const missing = required.find(({ name }) => !args.has(name));
  if (!missing && loose.length === 0) return Object.fromEntries(args);
  throw new Failure(
    missing
      ? `/${prompt.name} needs ${missing.name}.`
      : `/${prompt.name} has no argument for "${loose.join(" ")}".`,
    `Write: ${usageOf(prompt)}`,
  );
}

function usageOf({ name, arguments: declared = [] }: Prompt): string {
  const words = declared.map(({ name, required }) => (required ? `${name}=…` : `[${name}=…]`));
  return [`/${name}`, ...words].join(" ");
}

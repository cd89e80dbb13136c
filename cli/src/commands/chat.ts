import { text } from "node:stream/consumers";
import { type Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { Chat } from "../chat/chat.ts";
import { Consent } from "../chat/consent.ts";
import { modelAt, WIRES } from "../chat/models/endpoint.ts";
import { readEntries } from "../chat/server-config.ts";
import { startServers } from "../chat/servers.ts";
import { Toolbox } from "../chat/toolbox.ts";
import { findUser, type User } from "../chat/user.ts";
import { count } from "../count.ts";
import { Failure, UsageError } from "../failure.ts";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeText } from "../terminal/safe-text.ts";

export function define(command: Command): void {
  command
    .argument("[QUESTION...]", "answer this and end (default: a conversation, or what is piped in)")
    .requiredOption("--config <FILE>", "a host's config, with its servers under mcpServers")
    .requiredOption("--model <NAME>", "the model; its key is OPENAI_API_KEY or ANTHROPIC_API_KEY")
    .option("--base-url <URL>", "the model's endpoint, such as http://localhost:11434/v1")
    .addOption(
      new Option(
        "--api <API>",
        "the wire format (default: anthropic for claude-…, else openai)",
      ).choices(["openai", "anthropic"] as const),
    )
    .option("--allow <TOOL>", "run this tool without asking; repeatable", addNames)
    .option("--max-steps <N>", "requests to the model for one question", wholeNumber, 20)
    .option("--max-tokens <N>", "the longest reply", wholeNumber)
    .action(async (words, { config, allow = [], maxSteps, ...endpoint }) => {
      const env = { ...process.env };
      const model = modelAt(endpoint, env);
      // Servers inherit our environment, and the model's key is none of their business.
      for (const { keyVariable } of Object.values(WIRES)) delete process.env[keyVariable];
      const entries = await readEntries(config);

      const user = findUser();
      const question = (
        words.join(" ") || (process.stdin.isTTY ? "" : await text(process.stdin))
      ).trim();
      if (!question && !user.ask) {
        throw new UsageError("There is no question.", "Give one as an argument, or pipe it in.");
      }

      const servers = await startServers(entries, env, user);
      try {
        const toolbox = new Toolbox(servers, new Consent(allow, user.ask));
        for (const objection of allow.flatMap((name) => toolbox.objectionTo(name) ?? [])) {
          printNote(`--allow: ${safeText(objection)}`);
        }
        const chat = new Chat({ model, servers, toolbox, maxSteps });
        if (question) return await chat.hear(question);
        printNote(
          `${count(toolbox.specs.length, "tool")} from ${count(servers.length, "server")}. Type /help for more.`,
        );
        await converse(chat, user);
      } finally {
        await Promise.allSettled(servers.map(({ client }) => client.close()));
      }
    });
}

async function converse(chat: Chat, { ask }: User): Promise<void> {
  for (;;) {
    const line = (await ask?.("> "))?.trim();
    if (line === undefined || line === "/exit" || line === "/quit") return;
    try {
      if (line) await chat.hear(line);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      printNote(`${stderrColors.red("error:")} ${safeText(`${error.message}\n${error.hint}`)}`);
    }
  }
}

function addNames(list: string, earlier: string[] = []): string[] {
  return [...earlier, ...list.split(",").map((name) => name.trim())];
}

function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,6}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1 to 9999999.");
}

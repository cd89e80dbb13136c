import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect } from "vitest";
import { ourServer, startCliOnTerminal } from "../testing/cli.fixture.ts";

export function entry(name, ...words) {
  const [, command, ...args] = ourServer(name, ...words);
  return { command, args };
}

export function configFlags(mcpServers) {
  return ["--config", join(tempFolder({ "mcp.json": JSON.stringify({ mcpServers }) }), "mcp.json")];
}

/** Runs `chat` on a terminal, and types each answer after its cue has appeared. */
export async function converse(context, args, dialogue, options = {}) {
  const { child, output, finished } = startCliOnTerminal(context, ["chat", ...args], options);
  let read = 0;
  for (const [cue, answer] of dialogue) {
    await expect.poll(() => output.stdout.slice(read), { timeout: 45_000 }).toContain(cue);
    read = output.stdout.length;
    child.stdin.write(`${typeof answer === "function" ? await answer() : answer}\r`);
  }
  return finished;
}

/** A scripted turn in which the model repeats the last tool result. */
export const relay = ({ results }) => ({ text: `So: ${results.at(-1).text}` });

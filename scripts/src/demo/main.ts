// `npm start`: starts each server as a host would, calls it, and prints a host config.
import { join } from "node:path";
import { styleText } from "node:util";
import { messageOf } from "@org/mcp-shared";
import { Host } from "@org/mcp-shared/host";
import { ROOT } from "../workspace/index.ts";
import { createExamples, type Example } from "./examples.ts";

const flags = process.argv.slice(2);
if (flags.some((flag) => flag !== "--live")) {
  console.error("Usage: npm start [-- --live]");
  process.exit(2);
}
const live = flags.length > 0;

const examples = await createExamples(live);
for (const example of examples) await run(example);

const mcpServers = Object.fromEntries(
  examples.map((example) => [example.server, toHostEntry(example)]),
);
heading("Host config");
console.log(
  "Paste this into your host's config (docs/hosts.md says where), then put in your own paths.\n",
);
console.log(JSON.stringify({ mcpServers }, null, 2));
if (!live) console.log("\nFor a real search and a real quote as well: npm start -- --live");
if (process.exitCode) console.error("\nSome calls failed; the reasons are above.");

/** The paths are absolute, because a host has neither this shell's PATH nor its working directory. */
function toHostEntry({ server, args }: Example): { command: string; args: string[] } {
  return {
    command: process.execPath,
    args: [join(ROOT, "servers", server, "dist", "main.js"), ...args],
  };
}

async function run(example: Example): Promise<void> {
  const { command, args } = toHostEntry(example);
  // A live call needs this shell's proxy and certificate settings.
  const env = Object.fromEntries(
    Object.entries(live ? process.env : {}).map(([name, value = ""]) => [name, value]),
  );
  const host = await Host.connect("2026-07-28", {
    command,
    args: [...args, ...example.demoArgs],
    env,
  });
  heading(`mcp-${example.server}`);
  await showCatalog(host);
  for (const call of example.calls) {
    console.log(`\n  ${call.about}:\n  > ${call.tool} ${JSON.stringify(call.args)}`);
    try {
      console.log(indent((await host.call(call.tool, call.args)).text));
    } catch (error) {
      console.log(indent(messageOf(error)));
      process.exitCode = 1;
    }
  }
  await host.close();
}

async function showCatalog({ client }: Host): Promise<void> {
  const { tools } = await client.listTools();
  const { resourceTemplates } = await client.listResourceTemplates();
  const { resources } = await client.listResources();
  const { prompts } = await client.listPrompts();
  const templates = resourceTemplates.map(({ uriTemplate }) => uriTemplate);
  // A resource without a title comes from a template, and the template is shown in its place.
  const fixed = resources.filter(({ title }) => title).map(({ uri }) => uri);
  console.log(`  Tools:     ${tools.map(({ name }) => name).join(", ")}`);
  console.log(`  Resources: ${[...templates, ...fixed].join(", ")}`);
  console.log(`  Prompts:   ${prompts.map(({ name }) => name).join(", ")}`);
}

function heading(text: string): void {
  console.log(
    `\n${process.stdout.isTTY ? styleText("bold", text) : text}\n${"=".repeat(text.length)}`,
  );
}

function indent(text: string): string {
  return text.trimEnd().replace(/^(?=.)/gm, "    ");
}

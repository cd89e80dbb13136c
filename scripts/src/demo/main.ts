// `npm start`: starts each server as a host would, calls it, and prints a host config.
import { join } from "node:path";
import { styleText } from "node:util";
import { messageOf } from "@org/mcp-shared";
import { Host } from "@org/mcp-shared/host";
import { ROOT } from "../workspace.ts";
import { planStops, type Stop } from "./stops.ts";

const flags = process.argv.slice(2);
if (flags.some((flag) => flag !== "--live")) {
  console.error("Usage: npm start [-- --live]");
  process.exit(2);
}
const live = flags.length > 0;

const stops = await planStops(live);
for (const stop of stops) await visit(stop);

const mcpServers = Object.fromEntries(stops.map((stop) => [stop.server, entryOf(stop)]));
heading("Host config");
console.log(
  "Paste this into your host's config (docs/hosts.md says where), then put in your own paths.\n",
);
console.log(JSON.stringify({ mcpServers }, null, 2));
if (!live) console.log("\nFor a real search and a real quote as well: npm start -- --live");
if (process.exitCode) console.error("\nSome calls failed; the reasons are above.");

/** Absolute paths, because a host has neither this shell's PATH nor its working directory. */
function entryOf({ server, args }: Stop): { command: string; args: string[] } {
  return {
    command: process.execPath,
    args: [join(ROOT, "servers", server, "dist", "main.js"), ...args],
  };
}

async function visit(stop: Stop): Promise<void> {
  const { command, args } = entryOf(stop);
  // A live call needs this shell's proxy and certificate settings.
  const env = Object.fromEntries(
    Object.entries(live ? process.env : {}).map(([name, value = ""]) => [name, value]),
  );
  const host = await Host.connect("2026-07-28", {
    command,
    args: [...args, ...stop.tourArgs],
    env,
  });
  heading(`mcp-${stop.server}`);
  await showCatalog(host);
  for (const call of stop.calls) {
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
  // A template speaks for the resources that it lists, which alone have no title.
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

#!/usr/bin/env node
// What `npx <git URL> fs ~/notes` runs: npx needs one command that is named after the package.
import { readdirSync } from "node:fs";

const servers = new URL("../servers/", import.meta.url);
const names = readdirSync(servers);
const [name = ""] = process.argv.splice(2, 1);
if (!names.includes(name)) {
  console.error(`Usage: mcp-servers ${names.join("|")} [OPTIONS]`);
  process.exit(2);
}
await import(new URL(`${name}/dist/main.js`, servers).href);

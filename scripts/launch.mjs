#!/usr/bin/env node
// What `npx <git URL> fs ~/notes` runs: npx needs one command that is named after the package.
import { readdirSync } from "node:fs";

const names = [...readdirSync(new URL("../servers/", import.meta.url)), "cli"];
const [name = ""] = process.argv.splice(2, 1);
if (!names.includes(name)) {
  console.error(`Usage: mcp-servers ${names.join("|")} [OPTIONS]`);
  process.exit(2);
}
await import(`../${name === "cli" ? name : `servers/${name}`}/dist/main.js`);

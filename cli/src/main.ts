#!/usr/bin/env node
import { run } from "./program.ts";

// A command's code is read only when it runs.
await run(process.argv.slice(2), {
  list: ["List a server's tools, resources and prompts", () => import("./commands/list.ts")],
});

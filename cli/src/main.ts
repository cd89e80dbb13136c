#!/usr/bin/env node
import { run } from "./program.ts";

// A command's code is read only when it runs.
await run(process.argv.slice(2), {
  list: ["List a server's tools, resources and prompts", () => import("./commands/list.ts")],
  chat: ["Chat with a model that may call your servers' tools", () => import("./commands/chat.ts")],
  config: ["Print or write a host's entries for our servers", () => import("./commands/config.ts")],
  new: ["Fork one of our servers under a new name", () => import("./commands/new.ts")],
});

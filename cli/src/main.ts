#!/usr/bin/env node
import { run } from "./program.ts";
import { flushOutput } from "./terminal/output.ts";

// A command's code is read only when it runs.
await run(process.argv.slice(2), {
  list: ["List a server's tools, resources and prompts", () => import("./commands/list.ts")],
  call: ["Call a tool", () => import("./commands/call.ts")],
  read: ["Read a resource", () => import("./commands/read.ts")],
  prompt: ["Get a prompt's messages", () => import("./commands/prompt.ts")],
  tap: ["Stand between a host and a server, and log it all", () => import("./commands/tap.ts")],
  view: ["Show a tap's log", () => import("./commands/view.ts")],
  check: ["Check a server's contract", () => import("./commands/check.ts")],
  chat: ["Chat with a model that may call your servers' tools", () => import("./commands/chat.ts")],
  config: ["Print or write a host's entries for our servers", () => import("./commands/config.ts")],
  new: ["Fork one of our servers under a new name", () => import("./commands/new.ts")],
});

// A process that a server left behind may hold our pipes to it open for ever.
await flushOutput();
process.exit();

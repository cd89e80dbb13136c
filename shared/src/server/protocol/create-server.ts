import { Server } from "@modelcontextprotocol/server";
import type { Runtime } from "../runtime/runtime.ts";
import { serveCompletions } from "./completions.ts";
import { Connection } from "./connection.ts";
import { servePrompts } from "./prompts.ts";
import { serveResources } from "./resources.ts";
import { serveSubscriptions } from "./subscriptions.ts";
import { serveTools } from "./tools.ts";

/**
 * An SDK server for one connection over stdio, or one request over HTTP. `canNotify` is false where
 * no message can follow a reply.
 *
 * It is a low-level `Server` because `McpServer` validates arguments and words errors itself.
 */
export function createServer<Services>(
  runtime: Runtime<Services>,
  { canNotify } = { canNotify: true },
): Server {
  const { name, version, description, instructions } = runtime;
  const hasWatches = runtime.resources.some(({ watch }) => watch);
  const resources = { subscribe: hasWatches && canNotify };
  const server = new Server(
    { name: `mcp-${name}`, version, description },
    { instructions, capabilities: { tools: {}, resources, prompts: {}, completions: {} } },
  );
  server.onerror = (error): void => runtime.log.debug(error.message);
  const connection = new Connection(server, runtime);
  serveTools(connection);
  serveResources(connection);
  if (hasWatches) serveSubscriptions(connection, canNotify);
  servePrompts(connection);
  serveCompletions(connection);
  return server;
}

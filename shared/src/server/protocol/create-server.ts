import { Server } from "@modelcontextprotocol/server";
import type { Runtime } from "../runtime/runtime.ts";
import { serveCompletions } from "./completions.ts";
import { Connection } from "./connection.ts";
import { servePrompts } from "./prompts.ts";
import { serveResources } from "./resources.ts";
import { serveSubscriptions } from "./subscriptions.ts";
import { serveTools } from "./tools.ts";

/**
 * Creates an SDK server for one stdio connection or one HTTP request. `canNotify` is false if the
 * transport cannot send a notification after the reply.
 *
 * This uses the low-level `Server`, because `McpServer` validates arguments before they can be
 * repaired, and sends error messages unfiltered.
 */
export function createServer<Services>(
  runtime: Runtime<Services>,
  { canNotify } = { canNotify: true },
): Server {
  const { name, version, description, instructions } = runtime;
  const hasSubscriptions = runtime.resources.some(({ watch }) => watch);
  const resources = { subscribe: hasSubscriptions && canNotify };
  const server = new Server(
    { name: `mcp-${name}`, version, description },
    { instructions, capabilities: { tools: {}, resources, prompts: {}, completions: {} } },
  );
  server.onerror = (error): void => runtime.log.debug(error.message);
  const connection = new Connection(server, runtime);
  serveTools(connection);
  serveResources(connection);
  if (hasSubscriptions) serveSubscriptions(connection, canNotify);
  servePrompts(connection);
  serveCompletions(connection);
  return server;
}

import { Server } from "@modelcontextprotocol/server";
import type { Runtime } from "../runtime.ts";
import { serveCompletions } from "./completions.ts";
import { Connection } from "./connection.ts";
import { servePrompts } from "./prompts.ts";
import { QuestionStates } from "./question-state.ts";
import { serveResources } from "./resources.ts";
import { serveSubscriptions } from "./subscriptions.ts";
import { serveTools } from "./tools.ts";

/**
 * Makes SDK servers for a runtime; the SDK takes one for each protocol era that a client tries.
 *
 * They are low-level `Server`s because `McpServer` validates arguments and words errors itself.
 */
export function serverFactory<Services>(runtime: Runtime<Services>): () => Server {
  const { name, version, description, instructions } = runtime;
  const subscribe = runtime.resources.some(({ watch }) => watch);
  const states = new QuestionStates();
  return () => {
    const server = new Server(
      { name: `mcp-${name}`, version, description },
      {
        instructions,
        capabilities: { tools: {}, resources: { subscribe }, prompts: {}, completions: {} },
      },
    );
    server.onerror = (error): void => runtime.log.debug(error.message);
    const connection = new Connection(server, runtime);
    serveTools(connection, states);
    serveResources(connection);
    if (subscribe) serveSubscriptions(connection);
    servePrompts(connection);
    serveCompletions(connection);
    return server;
  };
}

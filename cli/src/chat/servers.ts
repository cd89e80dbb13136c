import type { Client, Tool } from "@modelcontextprotocol/client";
import { messageOf } from "@org/mcp-shared/errors";
import { readTools } from "../client/catalog.ts";
import { connect } from "../target/connect.ts";
import { ServerLog } from "../target/server-log.ts";
import { printNote } from "../terminal/output.ts";
import { safeText } from "../terminal/safe-text.ts";
import { targetIn, toolFilterIn } from "./server-config.ts";
import type { User } from "./user.ts";

const START_MS = 60_000;

/** Long, because the user may be reading a server's question while its request waits. */
export const REQUEST = { timeout: 600_000 };

export interface Server {
  name: string;
  client: Client;
  tools: Tool[];
}

/** Starts all the servers at once. One that fails is reported and left out. */
export async function startServers(
  entries: Array<[string, unknown]>,
  env: NodeJS.ProcessEnv,
  user: User,
): Promise<Server[]> {
  const started = entries.map(async ([name, entry]): Promise<Server[]> => {
    // A log would garble the chat, so its end is shown only if the server fails.
    const log = new ServerLog();
    let client: Client | undefined;
    try {
      const [target, isOn] = [targetIn(entry, env), toolFilterIn(entry)];
      client = await connect(target, {
        timeoutMs: START_MS,
        onLog: (line): void => log.add(line),
        elicit: user.answering(name),
      });
      const tools = await readTools(client, { timeout: START_MS });
      return [{ name, client, tools: tools.filter((tool) => isOn(tool.name)) }];
    } catch (error) {
      await client?.close();
      printNote(safeText(`Going on without ${name}. ${messageOf(error)}`));
      log.show();
      return [];
    }
  });
  return (await Promise.all(started)).flat();
}

/** What all the servers list under a capability. One that has died lists nothing. */
export async function gather<Item>(
  servers: Server[],
  capability: "prompts" | "resources",
  list: (client: Client) => Promise<Item[]>,
): Promise<Array<{ server: Server; item: Item }>> {
  const lists = servers
    .filter(({ client }) => client.getServerCapabilities()?.[capability])
    .map(async (server) =>
      (await list(server.client).catch(() => [])).map((item) => ({ server, item })),
    );
  return (await Promise.all(lists)).flat();
}

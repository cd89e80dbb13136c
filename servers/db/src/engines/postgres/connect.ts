import { checkServerIdentity } from "node:tls";
import pg from "pg";
import type { Cell } from "../../sql/cells.ts";
import type { Address } from "../remote/address.ts";
import { type ConnectErrorPatterns, connectWithTls } from "../remote/connect.ts";
import { CONNECT_TIMEOUT_MS } from "../remote/session.ts";
import { exactTypes } from "./values.ts";

const CONNECT_ERRORS: ConnectErrorPatterns = {
  noTlsMessage: /does not support SSL/,
  accessDeniedCode: /^(28...|42501)$/,
  unknownDatabaseCode: /^3D000$/,
  tooManyConnectionsCode: /^53300$/,
};

export function connect(address: Address): Promise<pg.Client> {
  const { host, port, user, password, database, settings } = address;
  return connectWithTls(address, CONNECT_ERRORS, async (tls) => {
    const client = new pg.Client({
      host,
      port,
      user,
      password,
      database,
      // These are the server's start-up options, such as `-c search_path=sales`.
      options: settings.get("options"),
      ssl: tls
        ? {
            ...tls,
            checkServerIdentity: (_name, certificate) =>
              tls.verifyIdentity ? checkServerIdentity(host, certificate) : undefined,
          }
        : false,
      enableChannelBinding: true,
      types: exactTypes,
      application_name: "mcp-db",
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
    });
    // An error event with no listener would end the process. The pending call gets the same error.
    client.on("error", () => {});
    try {
      await client.connect();
      return client;
    } catch (error) {
      client.connection.stream.destroy();
      throw error;
    }
  });
}

/**
 * Ends a server process from a new connection. If this fails, the statement timeout ends its query.
 */
export async function terminateBackend(address: Address, pid: Cell): Promise<void> {
  const client = await connect(address);
  const limit = setTimeout(() => client.connection.stream.destroy(), CONNECT_TIMEOUT_MS).unref();
  try {
    await client.query("SELECT pg_terminate_backend($1)", [pid]);
  } finally {
    await client.end();
    clearTimeout(limit);
  }
}

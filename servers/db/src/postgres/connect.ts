import { checkServerIdentity } from "node:tls";
import pg from "pg";
import type { Address } from "../remote/address.ts";
import { connectTo } from "../remote/connect.ts";
import { CONNECT_TIMEOUT_MS } from "../remote/session.ts";
import { exactTypes } from "./values.ts";

export function connect(address: Address): Promise<pg.Client> {
  const { host, port, user, password, database, options } = address;
  return connectTo(address, async (tls) => {
    const client = new pg.Client({
      host,
      port,
      user,
      password,
      database,
      options,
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
    // The same failure reaches whoever awaits the client. With no listener it would end the process.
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

import { connect as openSocket } from "node:net";
import mysql from "mysql2";
import type { Address } from "../remote/address.ts";
import { connectTo } from "../remote/connect.ts";
import { CONNECT_TIMEOUT_MS } from "../remote/session.ts";

export interface Link {
  connection: mysql.Connection;
  /** Hangs up at once. The driver's own way goes on receiving whatever the server still sends. */
  destroy(): void;
}

export function connect(address: Address): Promise<Link> {
  const { host, port, user, password, database, allowPublicKeyRetrieval } = address;
  const socketPath = host.startsWith("/") ? host : undefined;
  return connectTo(address, (tls) => {
    const socket = socketPath
      ? openSocket(socketPath)
      : openSocket({ host, port, noDelay: true, keepAlive: true });
    const connection = mysql.createConnection({
      // The driver names no host to TLS for an IP address, and Node would then check for "localhost".
      stream: Object.assign(socket, { _host: host }),
      host,
      port,
      user,
      password,
      database,
      socketPath,
      ssl: tls,
      allowPublicKeyRetrieval,
      charset: "utf8mb4",
      flags: ["-LOCAL_FILES"],
      rowsAsArray: true,
      typeCast: false,
      connectTimeout: CONNECT_TIMEOUT_MS,
    });
    const destroy = (): void => {
      connection.destroy();
      socket.destroy();
    };
    return new Promise((resolve, reject) => {
      connection.on("connect", () => resolve({ connection, destroy }));
      connection.on("error", (error) => {
        reject(error);
        destroy();
      });
    });
  });
}

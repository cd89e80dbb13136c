import { connect as openSocket } from "node:net";
import mysql from "mysql2";
import type { Address } from "../remote/address.ts";
import { type ConnectErrorPatterns, connectWithTls } from "../remote/connect.ts";
import { CONNECT_TIMEOUT_MS } from "../remote/session.ts";

const CONNECT_ERRORS: ConnectErrorPatterns = {
  noTlsMessage: /does not support secure/,
  accessDeniedCode: /^(ER_(DB)?ACCESS_DENIED.*|ER_HOST_NOT_PRIVILEGED)$/,
  unknownDatabaseCode: /^ER_BAD_DB_ERROR$/,
  tooManyConnectionsCode: /^ER_(CON_COUNT_ERROR|TOO_MANY_USER_CONNECTIONS|USER_LIMIT_REACHED)$/,
};

/** Results are streamed, but each row arrives whole, and takes several times its size in memory. */
export const MAX_ROW_BYTES: number = 16 * 1024 ** 2;

export interface ConnectionHandle {
  connection: mysql.Connection;
  /**
   * Closes the socket at once. The `destroy` of mysql2 keeps receiving what the server still sends.
   */
  destroy(): void;
}

export function connect(address: Address): Promise<ConnectionHandle> {
  const { host, port, user, password, database, settings } = address;
  const socketPath = host.startsWith("/") ? host : undefined;
  return connectWithTls(address, CONNECT_ERRORS, (tls) => {
    const socket = socketPath
      ? openSocket(socketPath)
      : openSocket({ host, port, noDelay: true, keepAlive: true });
    const connection = mysql.createConnection({
      // For an IP address, mysql2 gives TLS no host, so Node would check the certificate for
      // "localhost".
      stream: Object.assign(socket, { _host: host }),
      host,
      port,
      user,
      password,
      database,
      socketPath,
      ssl: tls,
      // This setting lets a password be encrypted with a key that the server sends without TLS.
      allowPublicKeyRetrieval: settings.get("allowpublickeyretrieval") === "true",
      charset: "utf8mb4",
      flags: ["-LOCAL_FILES"],
      rowsAsArray: true,
      typeCast: false,
      maxAllowedPacket: MAX_ROW_BYTES,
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

/**
 * Ends a session from a new connection. If this fails, the statement's time limit ends its query.
 */
export async function killSession(address: Address, threadId: number): Promise<void> {
  const { connection, destroy } = await connect(address);
  setTimeout(destroy, CONNECT_TIMEOUT_MS).unref();
  await new Promise((resolve) => connection.query(`KILL ${threadId}`, resolve));
  connection.end();
}

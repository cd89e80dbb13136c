import { messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import { NoCapacityError } from "../../engine/pool.ts";
import type { Address } from "./address.ts";
import { loadTls, type TlsOptions } from "./tls.ts";

const TLS_FAILURE = /certificate|\bSSL\b|\bTLS\b|secure|no encryption|PEM/i;

/** How an engine's client library reports the usual reasons for a failed connection. */
export interface ConnectErrorPatterns {
  /** Matches the message for a server that does not offer TLS. */
  noTlsMessage: RegExp;
  /** Matches the codes for a wrong user name or password, and for missing rights. */
  accessDeniedCode: RegExp;
  unknownDatabaseCode: RegExp;
  tooManyConnectionsCode: RegExp;
}

/** Calls `open` with the TLS options that the address asks for. A failure becomes a `ToolError`. */
export async function connectWithTls<Connection>(
  address: Address,
  patterns: ConnectErrorPatterns,
  open: (tls: TlsOptions | undefined) => Promise<Connection>,
): Promise<Connection> {
  const { mode } = address.tls;
  try {
    if (mode === "disable" || address.host.startsWith("/")) return await open(undefined);
    return await open(await loadTls(address.tls)).catch((error: unknown) => {
      if (mode === "prefer" && patterns.noTlsMessage.test(messageOf(error))) return open(undefined);
      throw error;
    });
  } catch (error) {
    throw error instanceof ToolError ? error : toToolError(error, address, patterns);
  }
}

function toToolError(
  error: unknown,
  { host, port }: Address,
  patterns: ConnectErrorPatterns,
): ToolError {
  const code = systemCodeOf(error) ?? "";
  // Node gives an empty message when a host name has several addresses and all of them fail.
  const reason = messageOf(error) || code;
  const message = `Cannot connect to ${host.startsWith("/") ? host : `${host}:${port}`}: ${reason}`;
  if (patterns.tooManyConnectionsCode.test(code)) {
    return new NoCapacityError("upstream_unavailable", message, {
      hint: "Call again when other clients have disconnected, or ask the user to raise the limit.",
    });
  }
  if (TLS_FAILURE.test(reason)) {
    return new ToolError("not_configured", message, {
      hint: "Ask the user to check sslmode and sslrootcert in the source's URL.",
    });
  }
  if (patterns.accessDeniedCode.test(code) || /password|user name/.test(reason)) {
    return new ToolError("permission_denied", message, {
      hint: "Ask the user to check the user name, password and database in the source's URL.",
    });
  }
  if (patterns.unknownDatabaseCode.test(code)) {
    return new ToolError("not_found", message, {
      hint: "Ask the user to correct the database's name in the source's URL.",
    });
  }
  return new ToolError("upstream_unavailable", message, {
    hint: "Ask the user whether the database is running at that address, then call again.",
  });
}

export function connectionLostError(error: unknown): ToolError {
  return new ToolError(
    "upstream_unavailable",
    `The connection to the database was lost: ${messageOf(error)}`,
    { hint: "Call again: a new connection takes its place." },
  );
}

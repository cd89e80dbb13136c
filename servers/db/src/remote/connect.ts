import { messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import type { Address } from "./address.ts";
import { loadTls, type TlsOptions } from "./tls.ts";

const NO_TLS = /does not support (SSL|secure)/;
const TLS_FAILURE = /certificate|\bSSL\b|\bTLS\b|secure|no encryption|PEM/i;
const BAD_LOGIN = /^(28...|42501|ER_(DB)?ACCESS_DENIED.*|ER_HOST_NOT_PRIVILEGED)$/;
const NO_DATABASE = /^(3D000|ER_BAD_DB_ERROR)$/;

/** Opens a connection with the TLS that the address asks for, and explains a failure. */
export async function connectTo<Connection>(
  address: Address,
  open: (tls: TlsOptions | undefined) => Promise<Connection>,
): Promise<Connection> {
  const { mode } = address.tls;
  try {
    if (mode === "disable" || address.host.startsWith("/")) return await open(undefined);
    return await open(await loadTls(address.tls)).catch((error: unknown) => {
      if (mode === "prefer" && NO_TLS.test(messageOf(error))) return open(undefined);
      throw error;
    });
  } catch (error) {
    throw error instanceof ToolError ? error : explainFailure(error, address);
  }
}

function explainFailure(error: unknown, { host, port }: Address): ToolError {
  const code = systemCodeOf(error) ?? "";
  // A name with several addresses fails with an empty message.
  const reason = messageOf(error) || code;
  const message = `Cannot connect to ${host.startsWith("/") ? host : `${host}:${port}`}: ${reason}`;
  if (TLS_FAILURE.test(reason)) {
    return new ToolError("not_configured", message, {
      hint: "Ask the user to check sslmode and sslrootcert in the source's URL.",
    });
  }
  if (BAD_LOGIN.test(code) || /password|user name/.test(reason)) {
    return new ToolError("permission_denied", message, {
      hint: "Ask the user to check the user name, password and database in the source's URL.",
    });
  }
  if (NO_DATABASE.test(code)) {
    return new ToolError("not_found", message, {
      hint: "Ask the user to correct the database's name in the source's URL.",
    });
  }
  return new ToolError("upstream_unavailable", message, {
    hint: "Ask the user whether the database is running at that address, then call again.",
  });
}

export function connectionLost(error: unknown): ToolError {
  return new ToolError(
    "upstream_unavailable",
    `The connection to the database was lost: ${messageOf(error)}`,
    { hint: "Call again: a new connection takes its place." },
  );
}

import { readFile } from "node:fs/promises";
import { expandHome, messageOf, ToolError } from "@org/mcp-shared";

/** PostgreSQL's modes, with the meanings that its own client gives them. */
type TlsMode = "disable" | "prefer" | "require" | "verify-ca" | "verify-full";

export interface TlsSettings {
  mode: TlsMode;
  files: { ca?: string; cert?: string; key?: string };
}

export interface TlsOptions {
  ca?: string;
  cert?: string;
  key?: string;
  rejectUnauthorized: boolean;
  verifyIdentity: boolean;
}

const SPELLINGS: Array<[TlsMode, RegExp]> = [
  ["disable", /^(disabled?|false|0)$/i],
  ["prefer", /^(allow|prefer|preferred)$/i],
  ["require", /^(required?|no-verify)$/i],
  ["verify-ca", /^verify[-_]ca$/i],
  ["verify-full", /^(verify[-_](full|identity)|true|1)$/i],
];
const SETTINGS = ["ssl", "sslmode", "sslrootcert", "sslca", "sslcert", "sslkey"];

/** Reads the TLS part of a URL's settings. A slip is refused, since it would weaken the connection. */
export function parseTls(settings: ReadonlyMap<string, string>): TlsSettings {
  const unknown = [...settings.keys()].find(
    (name) => /ssl|tls/.test(name) && !SETTINGS.includes(name),
  );
  const written = settings.get("sslmode") ?? settings.get("ssl");
  const [mode] = SPELLINGS.find(([, pattern]) => pattern.test(written ?? "prefer")) ?? [];
  if (unknown || !mode) {
    throw new ToolError(
      "invalid_arguments",
      `The TLS setting "${unknown ?? written}" is unknown.`,
      {
        hint: `Use sslrootcert, sslcert, sslkey and sslmode, which is one of: ${SPELLINGS.map(([name]) => name).join(", ")}.`,
      },
    );
  }
  const ca = settings.get("sslrootcert") ?? settings.get("sslca");
  const files = { cert: settings.get("sslcert"), key: settings.get("sslkey") };
  if (ca === "system") return { mode: "verify-full", files };
  // Whoever names an authority wants it checked.
  const isImplied = ca !== undefined && (mode === "require" || written === undefined);
  return { mode: isImplied ? "verify-ca" : mode, files: { ...files, ca } };
}

/** The files are read for each connection, so that renewed certificates are picked up. */
export async function loadTls({ mode, files }: TlsSettings): Promise<TlsOptions> {
  const read = async (path: string | undefined): Promise<string | undefined> => {
    try {
      return path && (await readFile(expandHome(path), "utf8"));
    } catch (error) {
      throw new ToolError("not_configured", `A TLS file cannot be read: ${messageOf(error)}.`, {
        hint: "Ask the user to correct its path in the source's URL.",
      });
    }
  };
  return {
    ca: await read(files.ca),
    cert: await read(files.cert),
    key: await read(files.key),
    rejectUnauthorized: mode.startsWith("verify"),
    verifyIdentity: mode === "verify-full",
  };
}

import { readFile } from "node:fs/promises";
import { expandHome, messageOf, ToolError } from "@org/mcp-shared";

/** These are PostgreSQL's modes, with the meanings that its client library, libpq, gives them. */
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

const MODE_ALIASES: Array<[TlsMode, RegExp]> = [
  ["disable", /^(disabled?|false|0)$/i],
  ["prefer", /^(allow|prefer|preferred)$/i],
  ["require", /^(required?|no-verify)$/i],
  ["verify-ca", /^verify[-_]ca$/i],
  ["verify-full", /^(verify[-_](full|identity)|true|1)$/i],
];
const TLS_SETTING_NAMES = ["ssl", "sslmode", "sslrootcert", "sslca", "sslcert", "sslkey"];

/** Reads the TLS settings of a URL. A typo is refused, because ignoring it could weaken TLS. */
export function parseTls(settings: ReadonlyMap<string, string>): TlsSettings {
  const unknown = [...settings.keys()].find(
    (name) => /ssl|tls/.test(name) && !TLS_SETTING_NAMES.includes(name),
  );
  const givenMode = settings.get("sslmode") ?? settings.get("ssl");
  const [mode] = MODE_ALIASES.find(([, pattern]) => pattern.test(givenMode ?? "prefer")) ?? [];
  if (unknown || !mode) {
    throw new ToolError(
      "invalid_arguments",
      `The TLS setting "${unknown ?? givenMode}" is unknown.`,
      {
        hint: `Use sslrootcert, sslcert, sslkey and sslmode, which is one of: ${MODE_ALIASES.map(([name]) => name).join(", ")}.`,
      },
    );
  }
  const ca = settings.get("sslrootcert") ?? settings.get("sslca");
  const files = { cert: settings.get("sslcert"), key: settings.get("sslkey") };
  if (ca === "system") return { mode: "verify-full", files };
  // A user who names a certificate authority wants the server's certificate to be checked.
  const impliesVerification = ca !== undefined && (mode === "require" || givenMode === undefined);
  return { mode: impliesVerification ? "verify-ca" : mode, files: { ...files, ca } };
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

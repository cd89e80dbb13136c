import { unescape as unescapePercent } from "node:querystring";
import { ToolError } from "@org/mcp-shared";
import { parseTls, type TlsSettings } from "./tls.ts";

export interface Address {
  kind: "postgres" | "mysql";
  /** A name, an IP address, or the path of a Unix socket (for PostgreSQL, of its folder). */
  host: string;
  port: number;
  user: string | undefined;
  password: string | undefined;
  database: string | undefined;
  tls: TlsSettings;
  /** PostgreSQL's start-up options, such as `-c search_path=sales`. */
  options: string | undefined;
  /** Whether a MySQL password may be encrypted with a key that the server sends without TLS. */
  allowPublicKeyRetrieval: boolean;
}

const SCHEME = /^(?:jdbc:)?(?:(postgres(?:ql)?)|mysql|mariadb)(?:\+\w+)?:\/\//i;
const PLACE = String.raw`(?<host>\[[^\]]*\]|[^:/?@,]*)(?::(?<port>\d{1,5}))?(?:/(?<database>[^?@]*))?(?:\?(?<query>[^@=]*(?:=.*)?))?$`;
const WELL_FORMED = new RegExp(`^(?:(?<login>[^/?#]*)@)?${PLACE}`, "s");
/** People do not percent-encode the passwords that they paste. */
const AS_PASTED = new RegExp(`^(?<login>.*)@${PLACE}`, "s");
/** The customary variables, for what a URL leaves out. */
const VARIABLES = {
  postgres: {
    host: "PGHOST",
    port: "PGPORT",
    user: "PGUSER",
    password: "PGPASSWORD",
    sslmode: "PGSSLMODE",
    sslrootcert: "PGSSLROOTCERT",
    sslcert: "PGSSLCERT",
    sslkey: "PGSSLKEY",
  },
  mysql: { password: "MYSQL_PWD" },
};

export function parseAddress(url: string, env: NodeJS.ProcessEnv): Address {
  const [scheme, postgres] = SCHEME.exec(url) ?? [];
  if (!scheme) {
    throw new ToolError(
      "unsupported",
      `${url.slice(0, url.indexOf("//") + 2)} is no known kind of database.`,
      { hint: "Give a postgres:// or mysql:// URL, or the path of a file." },
    );
  }
  const rest = url.slice(scheme.length);
  const parts = (WELL_FORMED.exec(rest) ?? AS_PASTED.exec(rest))?.groups;
  const kind = postgres ? "postgres" : "mysql";
  const [user, ...password] = (parts?.login ?? "").split(":");
  const written = {
    host: parts?.host,
    port: parts?.port,
    database: parts?.database,
    user,
    password: password.join(":"),
  };

  // Later ones win. `ssl-mode`, `ssl_mode` and `sslMode` are one setting.
  const settings = new Map<string, string>();
  const set = (name: string, value: string | undefined): void => {
    if (value) settings.set(name.toLowerCase().replace(/[-_]/g, ""), value);
  };
  for (const [name, variable] of Object.entries(VARIABLES[kind])) set(name, env[variable]);
  for (const [name, value = ""] of Object.entries(written)) set(name, unescapePercent(value));
  for (const [name, value] of new URLSearchParams(parts?.query?.replaceAll("+", "%2B"))) {
    set(name, value);
  }

  const port = Number(settings.get("port") ?? (postgres ? 5432 : 3306));
  if (!parts || !Number.isInteger(port) || port < 1 || port > 65_535) {
    throw new ToolError("invalid_arguments", `A ${scheme} URL among the sources cannot be read.`, {
      hint: `Write it as ${scheme}USER:PASSWORD@HOST:PORT/DATABASE, with one host.`,
    });
  }
  const host =
    settings.get("socket") ?? settings.get("socketpath") ?? settings.get("host") ?? "localhost";
  return {
    kind,
    host: host.replace(/^\[|\]$/g, ""),
    port,
    user: settings.get("user"),
    password: settings.get("password"),
    database: settings.get("database"),
    tls: parseTls(settings),
    options: settings.get("options"),
    allowPublicKeyRetrieval: settings.get("allowpublickeyretrieval") === "true",
  };
}

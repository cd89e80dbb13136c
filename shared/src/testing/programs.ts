import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";

/**
 * Returns the path of an installed program with one of the `names`. It also searches the folders
 * where Debian puts servers, which are not on an ordinary user's PATH.
 *
 * @example
 * skip(!findProgram("redis-server"), "needs Redis");
 */
export function findProgram(...names: string[]): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  return [
    ...(process.env.PATH ?? "").split(delimiter),
    "/usr/sbin",
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, "bin")),
  ]
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

/**
 * Finds a free port on loopback, for a program that cannot choose its own.
 *
 * @example
 * spawn("redis-server", ["--port", String(await freePort())]);
 */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = server.address();
  await once(server.close(), "close");
  if (address === null || typeof address === "string") throw new Error("No port was assigned.");
  return address.port;
}

import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { isObject, tryParseJson } from "@org/mcp-shared/json";

export const OUR_SERVERS = ["fs", "db", "web", "stock", "weather"];

const SCRIPT = join("dist", "main.js");

export interface Whereabouts {
  /** The folder of the CLI's own package. */
  cli: string;
  scope: string;
  cwd: string;
  path: string;
}

/** The folder `servers/` of a checkout, or of an install from a git URL. */
function serversBeside({ cli }: Whereabouts): string {
  return join(cli, "..", "servers");
}

/** Ours, then the forks that the monorepo has gained, then the one that we are in. */
export function knownServers(whereabouts: Whereabouts): string[] {
  const folder = serversBeside(whereabouts);
  const built = (existsSync(folder) ? readdirSync(folder) : []).filter((name) =>
    existsSync(join(folder, name, SCRIPT)),
  );
  const here = existsSync(join(whereabouts.cwd, SCRIPT)) ? commandsOf(whereabouts.cwd) : [];
  const forks = here.flatMap(
    (command) => /^mcp-(?!cli$)([a-z][a-z0-9-]*)$/.exec(command)?.[1] ?? [],
  );
  return [...new Set([...OUR_SERVERS, ...built, ...forks])];
}

/** The absolute path of a built server. */
export function findScript(server: string, whereabouts: Whereabouts): string | undefined {
  const { cli, scope, cwd, path } = whereabouts;
  const command = `mcp-${server}`;
  const nodeModules = [cli, cwd].flatMap(
    (folder) => createRequire(join(folder, "package.json")).resolve.paths(command) ?? [],
  );
  // npm's global packages lie in ../lib beside its commands, and on Windows among them.
  const globals = path
    .split(delimiter)
    .flatMap((bin) => [join(bin, "..", "lib", "node_modules"), join(bin, "node_modules")]);
  const script = [
    join(serversBeside(whereabouts), server),
    ...(commandsOf(cwd).includes(command) ? [cwd] : []),
    ...[...nodeModules, ...globals].map((folder) => join(folder, scope, command)),
  ]
    .map((folder) => resolve(folder, SCRIPT))
    .find((script) => existsSync(script));
  return script && realpathSync(script);
}

function commandsOf(folder: string): string[] {
  const path = join(folder, "package.json");
  const manifest = existsSync(path) && tryParseJson(readFileSync(path, "utf8"));
  return isObject(manifest) && isObject(manifest.bin) ? Object.keys(manifest.bin) : [];
}

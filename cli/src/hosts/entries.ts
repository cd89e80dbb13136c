import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { CliError, UsageError } from "../terminal/errors.ts";
import { printNote } from "../terminal/output.ts";
import { findScript, knownServers, OUR_SERVERS } from "./installed.ts";
import { type Launcher, packageLauncher, pathLauncher } from "./launcher.ts";
import type { Entry } from "./merge.ts";

/** The project does not own this scope, so npx would run a stranger's package or find none. */
const PLACEHOLDER_SCOPE = "@org";

const HOW_TO_INSTALL =
  "In a checkout, run npm run build. Elsewhere, install each server's tarball beside this CLI, " +
  "or run this in the folder of a built fork.";

export interface EntryOptions {
  servers?: string[] | undefined;
  /** Each item has the form SERVER=ARGUMENT. */
  arg?: string[] | undefined;
  local?: boolean | undefined;
}

/** Builds the config entries for the chosen servers, or for every server that can be found. */
export function buildEntries({ servers, arg = [], local }: EntryOptions): Entry[] {
  const [scope = ""] = manifest.name.split("/");
  const cli = fileURLToPath(new URL("..", import.meta.url));
  const searchPaths = { cli, scope, cwd: process.cwd(), path: process.env.PATH ?? "" };
  const findLauncher = (server: string): Launcher | undefined => {
    if (scope !== PLACEHOLDER_SCOPE && !local && OUR_SERVERS.includes(server)) {
      return packageLauncher(`${scope}/mcp-${server}`, process.platform);
    }
    const script = findScript(server, searchPaths);
    return script ? pathLauncher(script) : undefined;
  };

  const entries: Entry[] = [];
  const missing: string[] = [];
  for (const server of new Set(servers ?? knownServers(searchPaths))) {
    const launcher = findLauncher(server);
    const args = arg.flatMap((pair) =>
      pair.startsWith(`${server}=`) ? resolveRelative(pair.slice(server.length + 1)) : [],
    );
    if (launcher) entries.push({ server, scopes: [scope, PLACEHOLDER_SCOPE], launcher, args });
    else missing.push(`mcp-${server}`);
  }

  const notFound = `Could not find ${missing.join(", ")}.`;
  if (missing.length > 0 && (servers || entries.length === 0)) {
    throw new CliError(notFound, HOW_TO_INSTALL);
  }
  if (missing.length > 0) printNote(`${notFound} The others follow.`);
  if (!arg.every((pair) => entries.some(({ server }) => pair.startsWith(`${server}=`)))) {
    throw new UsageError("An --arg names none of these servers.", "Write it as --arg fs=~/notes.");
  }
  if (entries.some(({ launcher }) => /[\\/]_npx[\\/]/.test(launcher.args.join()))) {
    printNote(
      "These paths are in npx's cache, which may be cleared. For lasting ones, npm install.",
    );
  }
  return entries;
}

/** Makes `.` and `../notes` absolute, because a host starts a server in some other folder. */
function resolveRelative(argument: string): string {
  return /^\.\.?($|[\\/])/.test(argument) ? resolve(argument) : argument;
}

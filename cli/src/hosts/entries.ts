import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { Failure, UsageError } from "../failure.ts";
import { printNote } from "../terminal/output.ts";
import { findScript, knownServers, OUR_SERVERS } from "./installed.ts";
import { byPackage, byPath, type Launcher } from "./launcher.ts";
import type { Entry } from "./merge.ts";

/** We do not own it, so npx would run a stranger's package or none. */
const PLACEHOLDER_SCOPE = "@org";

const HOW_TO_INSTALL =
  "In a checkout, run npm run build. Elsewhere, install each server's tarball beside this CLI, " +
  "or run this in the folder of a built fork.";

export interface Choice {
  servers?: string[] | undefined;
  /** Each is SERVER=ARGUMENT. */
  arg?: string[] | undefined;
  local?: boolean | undefined;
}

/** The entries for the chosen servers, or for all that can be found. */
export function entriesFor({ servers, arg = [], local }: Choice): Entry[] {
  const [scope = ""] = manifest.name.split("/");
  const cli = fileURLToPath(new URL("..", import.meta.url));
  const whereabouts = { cli, scope, cwd: process.cwd(), path: process.env.PATH ?? "" };
  const launcherOf = (server: string): Launcher | undefined => {
    if (scope !== PLACEHOLDER_SCOPE && !local && OUR_SERVERS.includes(server)) {
      return byPackage(`${scope}/mcp-${server}`, process.platform);
    }
    const script = findScript(server, whereabouts);
    return script ? byPath(script) : undefined;
  };

  const entries: Entry[] = [];
  const missing: string[] = [];
  for (const server of new Set(servers ?? knownServers(whereabouts))) {
    const launcher = launcherOf(server);
    const args = arg.flatMap((pair) =>
      pair.startsWith(`${server}=`) ? anchored(pair.slice(server.length + 1)) : [],
    );
    if (launcher) entries.push({ server, scopes: [scope, PLACEHOLDER_SCOPE], launcher, args });
    else missing.push(`mcp-${server}`);
  }

  const absent = `Could not find ${missing.join(", ")}.`;
  if (missing.length > 0 && (servers || entries.length === 0)) {
    throw new Failure(absent, HOW_TO_INSTALL);
  }
  if (missing.length > 0) printNote(`${absent} The others follow.`);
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

/** A host starts a server in some other folder, so `.` and `../notes` would lead astray. */
function anchored(argument: string): string {
  return /^\.\.?($|[\\/])/.test(argument) ? resolve(argument) : argument;
}

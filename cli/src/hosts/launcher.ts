import { win32 } from "node:path";

/** What starts a server, before any arguments of the server's own. */
export interface Launcher {
  command: string;
  args: string[];
}

/** Needs neither the shell's PATH nor its working directory, which a host does not have. */
export function byPath(script: string): Launcher {
  return { command: process.execPath, args: [script] };
}

/** On Windows npx is a batch file, which a host cannot start by itself. */
export function byPackage(name: string, platform: NodeJS.Platform): Launcher {
  return platform === "win32"
    ? { command: "cmd", args: ["/c", "npx", "-y", name] }
    : { command: "npx", args: ["-y", name] };
}

/**
 * How many of an entry's arguments belong to its launcher, if that is one of the two above for this
 * server. Any other entry is the user's own work: another server, a tap, a pinned version.
 */
export function launcherLength(
  entry: Launcher,
  server: string,
  next: Launcher,
  scopes: string[],
): number | undefined {
  const program = win32
    .basename(entry.command)
    .replace(/\.(exe|cmd)$/i, "")
    .toLowerCase();
  const packages = scopes.map((scope) => `${scope}/mcp-${server}`);
  if (program === "node" || entry.command === next.command) {
    const script = entry.args[0]?.replaceAll("\\", "/") ?? "";
    const folders = [`servers/${server}`, ...packages];
    if (folders.some((folder) => `/${script}`.endsWith(`/${folder}/dist/main.js`))) return 1;
    if (next.args.length === 1 && entry.args[0] === next.args[0]) return 1;
  }
  const index = entry.args.findIndex((arg) => packages.includes(arg));
  const start = [program, ...entry.args.slice(0, index)].join(" ");
  return index >= 0 && /^(cmd \/c )?npx( -y| --yes)?$/.test(start) ? index + 1 : undefined;
}

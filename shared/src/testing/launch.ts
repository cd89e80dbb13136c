import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { variableOf } from "../server/options/describe.ts";
import type { JsonObject } from "../util/json.ts";
import type { Abilities, Address, ClientKind, Process } from "./clients.ts";
import { tempFolder } from "./files.ts";
import { Host } from "./host.ts";
import { type HttpProcess, startHttpProcess } from "./http-process.ts";
import { RawClient } from "./raw-client.ts";

const SERVERS = fileURLToPath(new URL("../../../servers/", import.meta.url));

export const TRANSPORTS = ["stdio", "http"] as const;

export interface LaunchOptions extends Abilities {
  args?: string[];
  env?: Record<string, string>;
  client?: ClientKind;
  transport?: (typeof TRANSPORTS)[number];
}

/** The built executable of a server, such as `fs`: the project's own, or one under `servers/`. */
export function executableOf(server: string): string {
  const { bin } = existsSync("package.json")
    ? JSON.parse(readFileSync("package.json", "utf8"))
    : { bin: {} };
  const path = resolve(bin?.[`mcp-${server}`] ?? join(SERVERS, server, "dist", "main.js"));
  if (!existsSync(path)) throw new Error(`The ${server} server is not built. Run: npm run build`);
  return path;
}

/** Starts a built server for the current test, and stops it when the test ends. */
export function launch(server: string, options: LaunchOptions = {}): Promise<Host> {
  return launchScript(executableOf(server), {
    ...options,
    env: { ...privateState(server), ...options.env },
  });
}

/** Like {@link launch}, behind a client that speaks line by line. */
export function launchRaw(server: string, args: string[] = []): RawClient {
  return launchRawScript(executableOf(server), args, privateState(server));
}

export function launchRawScript(
  script: string,
  args: string[],
  env?: Record<string, string>,
): RawClient {
  const raw = new RawClient(script, args, { ...process.env, ...env });
  onTestFinished(() => void raw.process.kill("SIGKILL"));
  return raw;
}

/** Keeps a test out of the user's own state folder. */
function privateState(server: string): Record<string, string> {
  return { [variableOf(server, "state-dir")]: join(tempFolder(), "state") };
}

/** Like {@link launch}, for any script that Node can run. */
export async function launchScript(script: string, options: LaunchOptions = {}): Promise<Host> {
  const { args = [], env, transport, ...rest } = options;
  const target =
    transport === "http"
      ? await launchHttpScript(script, args, env)
      : { command: process.execPath, args: [script, ...args], env };
  return connect(target, rest);
}

/** A client for the current test. */
export async function connect(
  target: Process | Address,
  { client = "2026-07-28", ...abilities }: Abilities & { client?: ClientKind } = {},
): Promise<Host> {
  const host = await Host.connect(client, target, abilities);
  onTestFinished(() => host.close());
  return host;
}

type Replica = HttpProcess & { log: JsonObject[] };

/** Starts a built server with `--http` for the current test. */
export function launchHttp(
  server: string,
  args: string[] = [],
  env?: Record<string, string>,
): Promise<Replica> {
  return launchHttpScript(executableOf(server), args, { ...privateState(server), ...env });
}

export async function launchHttpScript(
  script: string,
  args: string[],
  env?: Record<string, string>,
): Promise<Replica> {
  const log: JsonObject[] = [];
  const replica = await startHttpProcess(
    script,
    args,
    { PATH: process.env.PATH, ...env },
    (entry) => log.push(entry),
  );
  onTestFinished(async () => {
    replica.process.kill("SIGTERM");
    // A second signal does not wait for calls.
    replica.process.kill("SIGINT");
    await replica.exited;
  });
  return { ...replica, log };
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { variableOf } from "../options/describe.ts";
import type { Abilities, ClientKind } from "./clients.ts";
import { tempFolder } from "./files.ts";
import { Host } from "./host.ts";
import { RawClient } from "./raw-client.ts";

export interface LaunchOptions extends Abilities {
  args?: string[];
  env?: Record<string, string>;
  client?: ClientKind;
}

/** The built executable of one of this repository's servers, such as `fs`. */
export function executableOf(server: string): string {
  const path = fileURLToPath(new URL(`../../../servers/${server}/dist/main.js`, import.meta.url));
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
  const { args = [], env, client = "2026-07-28", ...abilities } = options;
  const host = await Host.connect(
    client,
    { command: process.execPath, args: [script, ...args], env },
    abilities,
  );
  onTestFinished(() => host.close());
  return host;
}

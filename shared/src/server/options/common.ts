import { homedir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { LOG_LEVELS } from "../../util/log.ts";
import { numberValue, option, pathValue } from "../../util/option.ts";
import type { Arguments } from "../input/input.ts";
import { servingOptions } from "./serving.ts";

/** The options of every server. */
export const commonOptions = {
  tools: option.commaList("Offer only these tools.", z.string()),
  maxOutput: option.value(
    "CHARS",
    "Longest result, counted for its text and its structured form apart.",
    numberValue.pipe(z.int().min(500).max(1_000_000)).default(40_000),
  ),
  timeout: option.value(
    "SECONDS",
    "Time limit of one call.",
    numberValue.pipe(z.number().positive().max(86_400)).default(30),
  ),
  logLevel: option.value(
    "LEVEL",
    `What to log on stderr: ${LOG_LEVELS.join(", ")}.`,
    z.enum(LOG_LEVELS).default("info"),
  ),
  stateDir: option.value(
    "DIR",
    "Where the server may keep files of its own. Default: the user's state folder.",
    pathValue.optional(),
  ),
  ...servingOptions,
};

export type CommonOptions = Arguments<typeof commonOptions> & { stateDir: string };

export function defaultStateDir(command: string, env: NodeJS.ProcessEnv): string {
  switch (process.platform) {
    case "win32":
      return join(env.LOCALAPPDATA || join(homedir(), "AppData", "Local"), command);
    case "darwin":
      return join(homedir(), "Library", "Application Support", command);
    default:
      return join(env.XDG_STATE_HOME || join(homedir(), ".local", "state"), command);
  }
}

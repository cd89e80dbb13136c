import { type JsonObject, mapStrings } from "./json.ts";
import type { Secrets } from "./secrets.ts";

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

type Threshold = (typeof LOG_LEVELS)[number];
type Level = Exclude<Threshold, "silent">;

export type Logger = Record<Level, (message: string, fields?: JsonObject) => void>;

/**
 * Creates a logger that masks secrets. It writes JSON lines to stderr, because stdout carries the
 * protocol.
 */
export function createLogger(threshold: Threshold, secrets: Secrets): Logger {
  const at =
    (level: Level): Logger[Level] =>
    (message, fields): void => {
      if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(threshold)) return;
      const entry = mapStrings({ message, ...fields }, (text) => secrets.redact(text));
      const line = JSON.stringify({ time: new Date().toISOString(), level, ...entry });
      process.stderr.write(`${line}\n`);
    };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}

/** Returns the log fields for a thrown value, with its stack if it has one. */
export function errorFields(thrown: unknown): JsonObject {
  return { error: (thrown instanceof Error && thrown.stack) || String(thrown) };
}

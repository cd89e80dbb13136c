import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";

const START = Date.parse("2026-03-02T09:30:00Z");

const entry =
  (direction) =>
  (milliseconds, message, more = {}) => ({
    version: 1,
    time: new Date(START + milliseconds).toISOString(),
    connection: "a1",
    direction,
    message: typeof message === "string" ? message : { jsonrpc: "2.0", ...message },
    ...more,
  });

export const fromClient = entry("client-to-server");
export const fromServer = entry("server-to-client");

export const asLines = (entries) => entries.map((one) => `${JSON.stringify(one)}\n`).join("");

export function logFile(content) {
  const bytes = Array.isArray(content) ? asLines(content) : content;
  return join(tempFolder({ "tap.jsonl": bytes }), "tap.jsonl");
}

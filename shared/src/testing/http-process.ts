import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { isObject, type JsonObject, tryParseJson } from "../util/json.ts";
import { envelope } from "./raw-client.ts";

export interface HttpProcess {
  /** The URL of the `/mcp` endpoint. */
  url: string;
  process: ChildProcess;
  /** Resolves to the exit code. */
  exited: Promise<unknown>;
}

/**
 * Starts a server with `--http`, and waits until it listens. It uses a free port unless `args` name
 * one.
 */
export async function startHttpProcess(
  script: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  onLog: (entry: JsonObject) => void = (): void => undefined,
): Promise<HttpProcess> {
  const child = spawn(process.execPath, [script, "--http", "0", ...args], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "close").then(([code]) => code);
  const url = await new Promise<string>((resolve, reject) => {
    const plain: string[] = [];
    createInterface({ input: child.stderr }).on("line", (line) => {
      const entry = tryParseJson(line);
      if (!isObject(entry)) return void plain.push(line);
      if (typeof entry.url === "string") resolve(entry.url);
      onLog(entry);
    });
    exited.then((code) => reject(new Error(`Exit code ${code}: ${plain.join("\n")}`)), reject);
  });
  return { url, process: child, exited };
}

/**
 * Builds the headers and body of a 2026-07-28 request, for `fetch`.
 *
 * @example
 * const response = await fetch(url, modernRequest("tools/list"));
 */
export function modernRequest(
  method: string,
  { _meta, ...params }: JsonObject = {},
  headers: Record<string, string> = {},
): { method: "POST"; headers: Record<string, string>; body: string } {
  const name = params.name ?? params.uri;
  const meta = { ...envelope(), ...(isObject(_meta) && _meta) };
  return {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": method,
      ...(typeof name === "string" && { "mcp-name": name }),
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { ...params, _meta: meta } }),
  };
}

/**
 * Sends one 2026-07-28 request, and returns the members of the reply with the HTTP status and
 * headers.
 *
 * @example
 * const { status, result } = await post(url, "tools/call", { name: "list_notes", arguments: {} });
 */
export async function post(
  url: string,
  ...request: Parameters<typeof modernRequest>
): Promise<JsonObject> {
  const response = await fetch(url, modernRequest(...request));
  const text = await response.text();
  const reply = tryParseJson(text) ?? tryParseJson(text.slice(text.lastIndexOf("\ndata: ") + 7));
  return {
    status: response.status,
    headers: Object.fromEntries(response.headers),
    ...(isObject(reply) && reply),
  };
}

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { JsonObject } from "../util/json.ts";

/** Talks to a server line by line, so that a test can send what a correct client never would. */
export class RawClient {
  readonly process: ChildProcessWithoutNullStreams;
  /** Resolves to the exit code. */
  readonly exited: Promise<unknown>;
  readonly #lines: AsyncIterator<string>;
  #lastId = 0;

  constructor(script: string, args: string[] = [], env: NodeJS.ProcessEnv = process.env) {
    this.process = spawn(process.execPath, [script, ...args], { env });
    this.process.stderr.resume();
    this.exited = once(this.process, "close").then(([code]) => code);
    this.#lines = createInterface({ input: this.process.stdout })[Symbol.asyncIterator]();
  }

  write(text: string | Buffer): void {
    this.process.stdin.write(text);
  }

  send(message: JsonObject): void {
    this.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  /** Returns the next message on stdout, or `undefined` once stdout has ended. */
  async receive(): Promise<JsonObject | undefined> {
    const line = await this.#lines.next();
    return line.done ? undefined : JSON.parse(line.value);
  }

  /** Sends a request and returns the next message. */
  request(method: string, params?: JsonObject): Promise<JsonObject | undefined> {
    this.#lastId += 1;
    this.send({ id: this.#lastId, method, params });
    return this.receive();
  }

  /** Performs the handshake of the revisions before 2026-07-28. */
  async initialize(
    protocolVersion: string,
    capabilities: JsonObject = {},
  ): Promise<JsonObject | undefined> {
    const clientInfo = { name: "raw", version: "1.0.0" };
    const reply = await this.request("initialize", { protocolVersion, capabilities, clientInfo });
    this.send({ method: "notifications/initialized" });
    return reply;
  }
}

/**
 * Builds the `_meta` that every 2026-07-28 request carries instead of a handshake.
 *
 * @example
 * await raw.request("tools/list", { _meta: envelope({ elicitation: {} }) });
 */
export function envelope(capabilities: JsonObject = {}, version = "2026-07-28"): JsonObject {
  return {
    "io.modelcontextprotocol/protocolVersion": version,
    "io.modelcontextprotocol/clientCapabilities": capabilities,
  };
}

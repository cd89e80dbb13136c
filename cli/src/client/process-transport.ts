import {
  INTERNAL_ERROR,
  type JSONRPCMessage,
  parseJSONRPCMessage,
  type RequestId,
  type Transport,
} from "@modelcontextprotocol/client";
import { tryParseJson } from "@org/mcp-shared/json";
import type { Line } from "@org/mcp-shared/lines";
import { ProcessConnection } from "../connection/process.ts";
import type { ProcessTarget } from "../connection/target.ts";
import { TOO_LARGE_MESSAGE } from "../protocol/message.ts";

/** How long a server has to exit by itself after its stdin has closed. */
const EXIT_GRACE_MS = 2000;

/**
 * A stdio transport for the SDK's client. The SDK's own transport starts a server twice to learn
 * its era, and misses the server's exit while a child process of the server holds the pipes open.
 */
export class ProcessTransport implements Transport {
  // The SDK detects a stdio transport by these two fields. Only on stdio does it take silence at
  // `server/discover` to mean an older server.
  readonly pid = null;
  readonly stderr = null;
  onmessage?: Transport["onmessage"];
  onclose?: () => void;

  readonly #open: () => ProcessConnection;
  readonly #pending = new Set<RequestId | undefined>();
  #connection: ProcessConnection | undefined;

  constructor(target: ProcessTarget, onLog: (line: string) => void) {
    this.#open = (): ProcessConnection =>
      new ProcessConnection(target, (line) => this.#receive(line), onLog);
  }

  async start(): Promise<void> {
    this.#connection = this.#open();
    const onExit = (): void => this.onclose?.();
    this.#connection.exited.then(onExit, onExit);
    await this.#connection.started;
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message && "id" in message) this.#pending.add(message.id);
    await this.#connection?.send(Buffer.from(JSON.stringify(message)));
  }

  async close(): Promise<void> {
    await this.#connection?.close(EXIT_GRACE_MS);
  }

  #receive(line: Line): void {
    if ("head" in line) this.#failPending();
    else this.#deliver(tryParseJson(line.bytes.toString()));
  }

  #deliver(value: unknown): void {
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(value);
    } catch {
      // Stray output is ignored, as hosts ignore it. The `check` command reports it.
      return;
    }
    if (!("method" in message)) this.#pending.delete(message.id);
    this.onmessage?.(message);
  }

  /**
   * Fails every pending request, because an oversized line may have been the reply to any request.
   */
  #failPending(): void {
    const data = { hint: "Ask the server for less at a time." };
    const error = { code: INTERNAL_ERROR, message: `From the server, ${TOO_LARGE_MESSAGE}.`, data };
    for (const id of this.#pending) this.onmessage?.({ jsonrpc: "2.0", id, error });
    this.#pending.clear();
  }
}

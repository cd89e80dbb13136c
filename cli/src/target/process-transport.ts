import {
  INTERNAL_ERROR,
  type JSONRPCMessage,
  parseJSONRPCMessage,
  type RequestId,
  type Transport,
} from "@modelcontextprotocol/client";
import { tryParseJson } from "@org/mcp-shared/json";
import type { Line } from "@org/mcp-shared/lines";
import { ProcessLink } from "../wire/process-link.ts";
import { TOO_LARGE } from "./protocol.ts";
import type { ProcessTarget } from "./target.ts";

/** How long a server gets to leave by itself once its stdin has closed. */
const GOODBYE_MS = 2000;

/**
 * Stdio for the SDK's client. The SDK's own transport starts a server twice to learn its era, and
 * misses its death while a process that it left behind holds the pipes.
 */
export class ProcessTransport implements Transport {
  // By these two the SDK knows a process, whose silence at `server/discover` means an older server.
  readonly pid = null;
  readonly stderr = null;
  onmessage?: Transport["onmessage"];
  onclose?: () => void;

  readonly #open: () => ProcessLink;
  readonly #unanswered = new Set<RequestId | undefined>();
  #link: ProcessLink | undefined;

  constructor(target: ProcessTarget, onLog: (line: string) => void) {
    this.#open = (): ProcessLink => new ProcessLink(target, (line) => this.#receive(line), onLog);
  }

  async start(): Promise<void> {
    this.#link = this.#open();
    const onGone = (): void => this.onclose?.();
    this.#link.gone.then(onGone, onGone);
    await this.#link.started;
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message && "id" in message) this.#unanswered.add(message.id);
    await this.#link?.send(Buffer.from(JSON.stringify(message)));
  }

  async close(): Promise<void> {
    await this.#link?.close(GOODBYE_MS);
  }

  #receive(line: Line): void {
    if ("head" in line) this.#failUnanswered();
    else this.#deliver(tryParseJson(line.bytes.toString()));
  }

  #deliver(value: unknown): void {
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(value);
    } catch {
      // Hosts pass over stray output too. It is for `check` to report.
      return;
    }
    if (!("method" in message)) this.#unanswered.delete(message.id);
    this.onmessage?.(message);
  }

  /** A line that is too long to read may have been the reply to any of them. */
  #failUnanswered(): void {
    const data = { hint: "Ask the server for less at a time." };
    const error = { code: INTERNAL_ERROR, message: `From the server, ${TOO_LARGE}.`, data };
    for (const id of this.#unanswered) this.onmessage?.({ jsonrpc: "2.0", id, error });
    this.#unanswered.clear();
  }
}

import type { Readable, Writable } from "node:stream";
import {
  type JSONRPCMessage,
  type JSONRPCNotification,
  ProtocolErrorCode,
  type RequestId,
  type Transport,
} from "@modelcontextprotocol/server";
import { type Line, LineSplitter } from "../../../util/line-splitter.ts";
import { decodeLine, isRequestId, MAX_MESSAGE_BYTES } from "./decode.ts";

const ACKNOWLEDGED = "notifications/subscriptions/acknowledged";

/**
 * Newline-delimited JSON-RPC. Unlike the SDK's transport it answers a malformed or oversized line
 * and carries on, and it stays open after its input ends, so that running calls can still reply.
 */
export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onerror?: (error: Error) => void;
  onclose?: () => void;
  /** Called when the client has gone: its input ended, or it stopped reading. */
  onhangup?: () => void;
  /** Takes over the acknowledgement of a `subscriptions/listen`, and must `write` it. */
  onlisten?: (acknowledgement: JSONRPCNotification) => void;
  oncancel?: (id: RequestId) => void;

  readonly #input: Readable;
  readonly #output: Writable;
  readonly #lines = new LineSplitter(MAX_MESSAGE_BYTES);
  /** The client's requests that have no answer yet, and ours. */
  readonly #theirs = new Set<RequestId>();
  readonly #ours = new Set<RequestId>();
  #idleWaiters: Array<() => void> = [];
  #lastWrite: Promise<void> = Promise.resolve();
  #hungUp = false;

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    this.#output = output;
  }

  async start(): Promise<void> {
    this.#input.on("data", (chunk: Buffer) => {
      for (const line of this.#lines.push(chunk)) this.#receive(line);
    });
    this.#input.on("end", () => this.#receive(this.#lines.flush()));
    for (const event of ["end", "close", "error"]) this.#input.on(event, () => this.#hangUp());
    this.#output.on("error", () => this.#hangUp());
  }

  send(message: JSONRPCMessage): Promise<void> {
    if (this.onlisten && "method" in message && message.method === ACKNOWLEDGED) {
      return Promise.resolve(this.onlisten(message));
    }
    const written = this.write(message);
    if ("id" in message && message.id !== undefined) {
      if ("method" in message) this.#ours.add(message.id);
      else this.#settle(message.id);
    }
    if (this.#hungUp) queueMicrotask(() => this.#failOurRequests());
    return written;
  }

  /** Resolves once every request received so far has its answer. */
  idle(): Promise<void> {
    if (this.#theirs.size === 0) return Promise.resolve();
    return new Promise((resolve) => this.#idleWaiters.push(resolve));
  }

  async close(): Promise<void> {
    this.#input.destroy();
    await this.#lastWrite;
    this.onclose?.();
  }

  #receive(line: Line): void {
    const decoded = decodeLine(line);
    if (!decoded) return;
    if ("refusal" in decoded) {
      this.onerror?.(new Error(decoded.refusal.error.message));
      void this.write(decoded.refusal);
      return;
    }
    this.#track(decoded.message);
    this.onmessage?.(decoded.message);
  }

  #track(message: JSONRPCMessage): void {
    if (!("method" in message)) {
      if (message.id !== undefined) this.#ours.delete(message.id);
    } else if ("id" in message) {
      // A subscription is answered only when the connection closes.
      if (message.method !== "subscriptions/listen") this.#theirs.add(message.id);
    } else if (message.method === "notifications/cancelled") {
      const id = message.params?.requestId;
      if (!isRequestId(id)) return;
      this.#settle(id);
      this.oncancel?.(id);
    }
  }

  #settle(id: RequestId): void {
    this.#theirs.delete(id);
    if (this.#theirs.size > 0) return;
    for (const resolve of this.#idleWaiters.splice(0)) resolve();
  }

  /** Never rejects: a failed write means that the client has gone, which `#hangUp` deals with. */
  write(message: JSONRPCMessage): Promise<void> {
    const line = `${JSON.stringify(message)}\n`;
    this.#lastWrite = new Promise((resolve) => this.#output.write(line, () => resolve()));
    return this.#lastWrite;
  }

  #hangUp(): void {
    if (this.#hungUp) return;
    this.#hungUp = true;
    this.#failOurRequests();
    this.onhangup?.();
  }

  /** No answer can come any more, so a call that waits for one should end now. */
  #failOurRequests(): void {
    const error = { code: ProtocolErrorCode.InternalError, message: "The client has gone." };
    for (const id of this.#ours) this.onmessage?.({ jsonrpc: "2.0", id, error });
    this.#ours.clear();
  }
}

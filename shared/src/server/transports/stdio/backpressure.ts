// Keeps memory bounded when a host sends requests faster than it reads the replies.
import type { Readable, Writable } from "node:stream";
import { type JSONRPCMessage, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { formatBytes } from "../../../util/text/format.ts";

/** No request starts while this much is unread. A host may send a batch this large before it reads. */
const PAUSE_AT_BYTES = 8 * 1024 * 1024;
/** Calls that were already running can add to the unread replies up to this size. */
const MAX_UNREAD_BYTES = 128 * 1024 * 1024;
/** A result up to this size is always sent. Every result within the default output limit fits. */
const SMALL_RESULT_BYTES = 128 * 1024;

/**
 * Requests start as in TCP's slow start. Only a window of them may run at once, and the window doubles
 * at each interval in which requests are waiting. Otherwise a whole burst would start before the
 * first large reply shows that the host is not reading. If a whole window of calls ends within an
 * interval, the window halves, because running more quick calls at once would only take memory.
 */
const INITIAL_WINDOW = 4;
const DOUBLING_MS = 100;

interface Consumer<Item> {
  handle(item: Item): void;
  countRunning(): number;
  onEmpty(): void;
}

/** Passes incoming items on in order, and pauses the input while the output is not being read. */
export class Backpressure<Item> {
  readonly #input: Readable;
  readonly #output: Writable;
  readonly #consumer: Consumer<Item>;
  /** The next item is last, because `pop` takes constant time. */
  #queue: Item[] = [];
  #window = INITIAL_WINDOW;
  #endedInInterval = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(input: Readable, output: Writable, consumer: Consumer<Item>) {
    this.#input = input;
    this.#output = output;
    this.#consumer = consumer;
    output.on("drain", () => this.#drain());
  }

  get isEmpty(): boolean {
    return this.#queue.length === 0;
  }

  enqueue(items: Iterable<Item>): void {
    this.#queue = [...items].reverse().concat(this.#queue);
    this.#drain();
  }

  /** Call this when a call has ended, so that a waiting item can take its place. */
  resume(): void {
    if (this.#timer) this.#endedInInterval += 1;
    if (!this.isEmpty) queueMicrotask(() => this.#drain());
  }

  #drain(): void {
    if (this.#consumer.countRunning() === 0 || this.#isBackedUp()) this.#window = INITIAL_WINDOW;
    while (this.#hasRoom()) {
      const item = this.#queue.pop();
      if (item === undefined) break;
      this.#consumer.handle(item);
    }
    if (this.isEmpty) {
      this.#input.resume();
      this.#consumer.onEmpty();
    } else {
      this.#input.pause();
      if (!this.#isBackedUp()) this.#timer ??= setTimeout(() => this.#resizeWindow(), DOUBLING_MS);
    }
  }

  #resizeWindow(): void {
    this.#timer = undefined;
    if (this.#endedInInterval >= this.#window) {
      this.#window = Math.max(INITIAL_WINDOW, this.#window / 2);
    } else if (!this.isEmpty) {
      this.#window *= 2;
    }
    this.#endedInInterval = 0;
    this.#drain();
  }

  #hasRoom(): boolean {
    return !this.#isBackedUp() && this.#consumer.countRunning() < this.#window;
  }

  #isBackedUp(): boolean {
    return this.#output.writableLength > PAUSE_AT_BYTES;
  }
}

/** Returns `json`, or a short error in place of a large result if too much is unread already. */
export function withoutLargeResult(
  message: JSONRPCMessage,
  json: string,
  output: Writable,
): string {
  const isOverLimit = output.writableLength > MAX_UNREAD_BYTES && json.length > SMALL_RESULT_BYTES;
  if (!isOverLimit || !("result" in message)) return json;
  const error = {
    code: ProtocolErrorCode.InternalError,
    message: `The call ran, but its result was dropped, because the host has left ${formatBytes(MAX_UNREAD_BYTES)} of replies unread. Make fewer calls at once.`,
    data: { code: "too_large" },
  };
  return JSON.stringify({ jsonrpc: "2.0", id: message.id, error });
}

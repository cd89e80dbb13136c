import { once } from "node:events";
import { messageOf } from "@org/mcp-shared/errors";
import { type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import { type Line, LineSplitter } from "@org/mcp-shared/lines";
import { formatBytes } from "@org/mcp-shared/text/format";
import { EXIT, Failure } from "../failure.ts";
import { MAX_MESSAGE_BYTES } from "../target/protocol.ts";
import type { UrlTarget } from "../target/target.ts";
import { printNote } from "../terminal/output.ts";
import { safeLine } from "../terminal/safe-text.ts";
import { HttpLink } from "../wire/http-link.ts";
import { fieldsOf, isRequest, versionOf } from "../wire/message.ts";
import { ENDING_SIGNALS, type Ending } from "./ending.ts";
import type { Recorder } from "./recorder.ts";

const MAX_IN_FLIGHT = 1024;
const INTERNAL_ERROR = -32603;

interface Call {
  request: JsonObject;
  hangUp: AbortController;
  done: Promise<void>;
}

/** Serves an HTTP endpoint on stdio, so that a host can start it like any other server. */
export async function tapUrl(target: UrlTarget, recorder: Recorder): Promise<Ending> {
  const bridge = new Bridge(target, recorder);
  const ending = await new Promise<Ending>((resolve, reject) => {
    for (const signal of ENDING_SIGNALS) process.once(signal, resolve);
    process.stdout.on("error", () => resolve(EXIT.failure));
    bridge.run().then(() => resolve(EXIT.success), reject);
  });
  await bridge.close();
  return ending;
}

class Bridge {
  readonly #link: HttpLink;
  readonly #recorder: Recorder;
  readonly #calls = new Set<Call>();
  #drained: Promise<unknown> | undefined;

  constructor(target: UrlTarget, recorder: Recorder) {
    this.#link = new HttpLink(target, (text) => this.#deliver(text));
    this.#recorder = recorder;
  }

  /** Resolves when stdin has ended and the replies that were due have been delivered. */
  async run(): Promise<void> {
    const lines = new LineSplitter(MAX_MESSAGE_BYTES);
    for await (const chunk of process.stdin) {
      this.#recorder.record("client-to-server", chunk);
      for (const line of lines.push(chunk)) await this.#forward(line);
    }
    await this.#forward(lines.flush());
    const due = [...this.#calls].filter(({ request }) => request.method !== "subscriptions/listen");
    await Promise.all(due.map(({ done }) => done));
  }

  close(): Promise<void> {
    for (const { hangUp } of this.#calls) hangUp.abort();
    return this.#link.close();
  }

  async #forward(line: Line): Promise<void> {
    if ("head" in line) {
      return this.#refuse(null, `A message may have ${formatBytes(MAX_MESSAGE_BYTES)} at most.`);
    }
    const text = line.bytes.toString();
    if (text.trim() === "") return;
    const message = fieldsOf(tryParseJson(text));
    if (isRequest(message)) return this.#call(line.bytes, message);
    if (message.method === "notifications/cancelled" && this.#hangUp(message)) return;
    await this.#link.send(line.bytes, message).catch(warn);
    // The stream is optional, and ends with an error when we hang up.
    if (message.method === "notifications/initialized") this.#link.listen().catch(() => undefined);
  }

  async #call(bytes: Buffer, request: JsonObject): Promise<void> {
    if (this.#calls.size >= MAX_IN_FLIGHT) {
      return this.#refuse(request.id, `${MAX_IN_FLIGHT} requests are in flight. Wait for a reply.`);
    }
    const hangUp = new AbortController();
    const done = this.#link
      .send(bytes, request, hangUp.signal)
      .catch((error) => (hangUp.signal.aborted ? undefined : this.#refuse(request.id, error)))
      .finally(() => this.#calls.delete(call));
    const call: Call = { request, hangUp, done };
    this.#calls.add(call);
    // What follows needs the session that this opens.
    if (request.method === "initialize") await done;
  }

  /** Over HTTP, a modern request is cancelled by hanging up on it. */
  #hangUp({ params }: JsonObject): boolean {
    const call = [...this.#calls].find(
      ({ request }) => request.id === fieldsOf(params).requestId && versionOf(request),
    );
    call?.hangUp.abort();
    return call !== undefined;
  }

  /** Without a reply, the host would wait for its timeout and never learn why. */
  #refuse(id: unknown, cause: unknown): Promise<void> {
    const error = { code: INTERNAL_ERROR, message: explain(cause) };
    return this.#deliver(JSON.stringify({ jsonrpc: "2.0", id, error }));
  }

  async #deliver(text: string): Promise<void> {
    // In JSON a line break can only be spacing, and on stdio it would end the message.
    const bytes = Buffer.from(`${text.trim().replace(/[\r\n]/g, " ")}\n`);
    this.#recorder.record("server-to-client", bytes);
    if (process.stdout.write(bytes)) return;
    this.#drained ??= once(process.stdout, "drain")
      .catch(() => undefined)
      .finally(() => {
        this.#drained = undefined;
      });
    await this.#drained;
  }
}

function explain(cause: unknown): string {
  return `mcp-cli tap: ${messageOf(cause)}${cause instanceof Failure ? ` (${cause.hint})` : ""}`;
}

function warn(cause: unknown): void {
  printNote(safeLine(explain(cause)));
}

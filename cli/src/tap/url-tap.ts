import { once } from "node:events";
import { messageOf } from "@org/mcp-shared/errors";
import { type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import { type Line, LineSplitter } from "@org/mcp-shared/lines";
import { formatBytes } from "@org/mcp-shared/text/format";
import { HttpConnection } from "../connection/http.ts";
import type { UrlTarget } from "../connection/target.ts";
import { asObject, isRequest, MAX_MESSAGE_BYTES, requestVersion } from "../protocol/message.ts";
import { CliError, EXIT } from "../terminal/errors.ts";
import { printNote } from "../terminal/output.ts";
import { safeLine } from "../terminal/text.ts";
import { EXIT_SIGNALS, type ExitStatus } from "./exit.ts";
import type { Recorder } from "./recorder.ts";

const MAX_IN_FLIGHT = 1024;
const INTERNAL_ERROR = -32603;

interface PendingRequest {
  request: JsonObject;
  controller: AbortController;
  done: Promise<void>;
}

/** Serves an HTTP endpoint on stdio, so that a host can start it like any other server. */
export async function tapUrl(target: UrlTarget, recorder: Recorder): Promise<ExitStatus> {
  const bridge = new StdioHttpBridge(target, recorder);
  const exitStatus = await new Promise<ExitStatus>((resolve, reject) => {
    for (const signal of EXIT_SIGNALS) process.once(signal, resolve);
    process.stdout.on("error", () => resolve(EXIT.failure));
    bridge.run().then(() => resolve(EXIT.success), reject);
  });
  await bridge.close();
  return exitStatus;
}

/** Posts each line of stdin to an HTTP endpoint, and writes what comes back to stdout. */
class StdioHttpBridge {
  readonly #connection: HttpConnection;
  readonly #recorder: Recorder;
  readonly #calls = new Set<PendingRequest>();
  #drained: Promise<unknown> | undefined;

  constructor(target: UrlTarget, recorder: Recorder) {
    this.#connection = new HttpConnection(target, (text) => this.#deliver(text));
    this.#recorder = recorder;
  }

  /** Resolves when stdin has ended and all pending replies have been delivered. */
  async run(): Promise<void> {
    const lines = new LineSplitter(MAX_MESSAGE_BYTES);
    for await (const chunk of process.stdin) {
      this.#recorder.record("client-to-server", chunk);
      for (const line of lines.push(chunk)) await this.#forward(line);
    }
    await this.#forward(lines.flush());
    const pending = [...this.#calls].filter(
      ({ request }) => request.method !== "subscriptions/listen",
    );
    await Promise.all(pending.map(({ done }) => done));
  }

  close(): Promise<void> {
    for (const { controller } of this.#calls) controller.abort();
    return this.#connection.close();
  }

  async #forward(line: Line): Promise<void> {
    if ("head" in line) {
      return this.#replyWithError(
        null,
        `A message may have ${formatBytes(MAX_MESSAGE_BYTES)} at most.`,
      );
    }
    const text = line.bytes.toString();
    if (text.trim() === "") return;
    const message = asObject(tryParseJson(text));
    if (isRequest(message)) return this.#call(line.bytes, message);
    if (message.method === "notifications/cancelled" && this.#cancel(message)) return;
    await this.#connection.send(line.bytes, message).catch(warn);
    // Errors are ignored, because the stream is optional and always fails when the tap closes it.
    if (message.method === "notifications/initialized") {
      this.#connection.listen().catch(() => undefined);
    }
  }

  async #call(bytes: Buffer, request: JsonObject): Promise<void> {
    if (this.#calls.size >= MAX_IN_FLIGHT) {
      return this.#replyWithError(
        request.id,
        `${MAX_IN_FLIGHT} requests are in flight. Wait for a reply.`,
      );
    }
    const controller = new AbortController();
    const done = this.#connection
      .send(bytes, request, controller.signal)
      .catch((error) =>
        controller.signal.aborted ? undefined : this.#replyWithError(request.id, error),
      )
      .finally(() => this.#calls.delete(call));
    const call: PendingRequest = { request, controller, done };
    this.#calls.add(call);
    // Later messages must wait, because they need the session that `initialize` opens.
    if (request.method === "initialize") await done;
  }

  /** Over HTTP, a modern request is cancelled by closing its connection. */
  #cancel({ params }: JsonObject): boolean {
    const call = [...this.#calls].find(
      ({ request }) => request.id === asObject(params).requestId && requestVersion(request),
    );
    call?.controller.abort();
    return call !== undefined;
  }

  /**
   * Answers with an error. Otherwise the host would wait for its timeout and never learn the cause.
   */
  #replyWithError(id: unknown, cause: unknown): Promise<void> {
    const error = { code: INTERNAL_ERROR, message: explain(cause) };
    return this.#deliver(JSON.stringify({ jsonrpc: "2.0", id, error }));
  }

  async #deliver(text: string): Promise<void> {
    // In JSON a line break can only be white space, but on stdio it would end the message.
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
  return `mcp-cli tap: ${messageOf(cause)}${cause instanceof CliError ? ` (${cause.hint})` : ""}`;
}

function warn(cause: unknown): void {
  printNote(safeLine(explain(cause)));
}

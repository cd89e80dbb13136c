import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@org/mcp-shared/errors";
import { isObject, type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import manifest from "../../package.json" with { type: "json" };
import { Failure } from "../failure.ts";
import { type Era, LEGACY_VERSION, MODERN_VERSION } from "../target/protocol.ts";
import type { ServerLog } from "../target/server-log.ts";
import type { Target } from "../target/target.ts";
import { HttpLink, HttpRefusal } from "../wire/http-link.ts";
import { isReply, isRequest, VERSION_KEY } from "../wire/message.ts";
import { ProcessLink } from "../wire/process-link.ts";

const CLIENT = { name: "mcp-cli", version: manifest.version };
const ENVELOPE = {
  [VERSION_KEY]: MODERN_VERSION,
  "io.modelcontextprotocol/clientInfo": CLIENT,
  "io.modelcontextprotocol/clientCapabilities": {},
};
const MAX_KEPT = 100;
const TELL_MS = 5000;

/** A request, and either its reply or why there was none. */
export interface Exchange {
  method: string;
  params: JsonObject;
  reply?: JsonObject;
  silence?: string;
}

/** A client that takes the server's messages as they come, where the SDK's would mend or drop them. */
export class Probe {
  readonly exchanges: Exchange[] = [];
  /** Messages that answer no request. */
  readonly unasked: JsonObject[] = [];
  /** Lines that are no message. */
  readonly noise: string[] = [];
  readonly link: HttpLink | ProcessLink;
  readonly #era: Era;
  readonly #waiting = new Map<unknown, (reply: JsonObject) => void>();

  constructor(target: Target, era: Era, log: ServerLog) {
    this.link =
      "url" in target
        ? new HttpLink(target, (text) => this.#receive(text))
        : new ProcessLink(
            target,
            (line) => this.#receive("bytes" in line ? line.bytes.toString() : line.head),
            (line) => log.add(line),
          );
    this.#era = era;
  }

  /** Fails only if the server cannot be started, reached or entered. */
  async open(timeoutMs: number): Promise<Exchange> {
    if (this.#era === "modern") return this.request("server/discover", {}, timeoutMs);
    const params = { protocolVersion: LEGACY_VERSION, capabilities: {}, clientInfo: CLIENT };
    const opening = await this.request("initialize", params, timeoutMs);
    if (opening.reply?.result) await this.#tell({ method: "notifications/initialized" });
    return opening;
  }

  async request(method: string, params: JsonObject, timeoutMs: number): Promise<Exchange> {
    const exchange: Exchange = { method, params };
    const id = this.exchanges.push(exchange);
    const sent = this.#era === "modern" ? { ...params, _meta: ENVELOPE } : params;
    let timer: NodeJS.Timeout | undefined;
    try {
      exchange.reply = await new Promise<JsonObject>((resolve, reject) => {
        timer = setTimeout(reject, timeoutMs, `no reply came in ${Math.round(timeoutMs / 1000)} s`);
        this.#waiting.set(id, resolve);
        this.#send({ id, method, params: sent }).catch(reject);
        if (this.link instanceof ProcessLink) this.link.gone.then(reject, reject);
      });
    } catch (error) {
      if (id === 1 && error instanceof Failure && !(error instanceof HttpRefusal)) throw error;
      exchange.silence = messageOf(error);
    } finally {
      clearTimeout(timer);
    }
    return exchange;
  }

  #send(members: JsonObject): Promise<void> {
    const message = { jsonrpc: "2.0", ...members };
    return this.link.send(Buffer.from(JSON.stringify(message)), message);
  }

  /** Sends what has no reply. If that fails, so will the next request. */
  async #tell(members: JsonObject): Promise<void> {
    const sent = this.#send(members).catch(() => undefined);
    await Promise.race([sent, sleep(TELL_MS, undefined, { ref: false })]);
  }

  #receive(text: string): void {
    if (text.trim() === "") return;
    const message = tryParseJson(text);
    if (!isObject(message) || !("jsonrpc" in message || "id" in message)) {
      if (this.noise.length < MAX_KEPT) this.noise.push(text);
      return;
    }
    const answer = isReply(message) ? this.#waiting.get(message.id) : undefined;
    if (answer) this.#waiting.delete(message.id);
    if (answer) answer(message);
    else if (this.unasked.length < MAX_KEPT) this.unasked.push(message);
    if (!isRequest(message)) return;
    const refusal = { error: { code: -32601, message: "mcp-cli check answers only ping." } };
    void this.#tell({ id: message.id, ...(message.method === "ping" ? { result: {} } : refusal) });
  }
}

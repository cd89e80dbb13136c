import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@org/mcp-shared/errors";
import { isObject, type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import manifest from "../../../package.json" with { type: "json" };
import { HttpConnection, HttpStatusError } from "../../connection/http.ts";
import { ProcessConnection } from "../../connection/process.ts";
import type { ServerLog } from "../../connection/server-log.ts";
import type { Target } from "../../connection/target.ts";
import {
  type Era,
  isReply,
  isRequest,
  LEGACY_VERSION,
  MODERN_VERSION,
  VERSION_KEY,
} from "../../protocol/message.ts";
import { CliError } from "../../terminal/errors.ts";

const CLIENT_INFO = { name: "mcp-cli", version: manifest.version };
const REQUEST_META = {
  [VERSION_KEY]: MODERN_VERSION,
  "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
  "io.modelcontextprotocol/clientCapabilities": {},
};
const MAX_RECORDED = 100;
const NOTIFY_TIMEOUT_MS = 5000;

/** A request, and either its reply or the reason why no reply came. */
export interface Exchange {
  method: string;
  params: JsonObject;
  reply?: JsonObject;
  noReplyReason?: string;
}

/**
 * A raw client that records every message as it arrives. The SDK's client is not used, because it
 * repairs or drops invalid messages.
 */
export class Probe {
  readonly exchanges: Exchange[] = [];
  /** Messages that answer no request. */
  readonly unsolicited: JsonObject[] = [];
  /** Lines that are not JSON-RPC messages. */
  readonly noise: string[] = [];
  readonly connection: HttpConnection | ProcessConnection;
  readonly #era: Era;
  readonly #waiting = new Map<unknown, (reply: JsonObject) => void>();

  constructor(target: Target, era: Era, log: ServerLog) {
    this.connection =
      "url" in target
        ? new HttpConnection(target, (text) => this.#receive(text))
        : new ProcessConnection(
            target,
            (line) => this.#receive("bytes" in line ? line.bytes.toString() : line.head),
            (line) => log.add(line),
          );
    this.#era = era;
  }

  /**
   * Opens the connection. Throws only if the server cannot be started or reached, or refuses
   * access.
   */
  async open(timeoutMs: number): Promise<Exchange> {
    if (this.#era === "modern") return this.request("server/discover", {}, timeoutMs);
    const params = { protocolVersion: LEGACY_VERSION, capabilities: {}, clientInfo: CLIENT_INFO };
    const handshake = await this.request("initialize", params, timeoutMs);
    if (handshake.reply?.result) await this.#sendOneWay({ method: "notifications/initialized" });
    return handshake;
  }

  async request(method: string, params: JsonObject, timeoutMs: number): Promise<Exchange> {
    const exchange: Exchange = { method, params };
    const id = this.exchanges.push(exchange);
    const sent = this.#era === "modern" ? { ...params, _meta: REQUEST_META } : params;
    let timer: NodeJS.Timeout | undefined;
    try {
      exchange.reply = await new Promise<JsonObject>((resolve, reject) => {
        timer = setTimeout(reject, timeoutMs, `no reply came in ${Math.round(timeoutMs / 1000)} s`);
        this.#waiting.set(id, resolve);
        this.#send({ id, method, params: sent }).catch(reject);
        if (this.connection instanceof ProcessConnection) {
          this.connection.exited.then(reject, reject);
        }
      });
    } catch (error) {
      if (id === 1 && error instanceof CliError && !(error instanceof HttpStatusError)) throw error;
      exchange.noReplyReason = messageOf(error);
    } finally {
      clearTimeout(timer);
    }
    return exchange;
  }

  #send(members: JsonObject): Promise<void> {
    const message = { jsonrpc: "2.0", ...members };
    return this.connection.send(Buffer.from(JSON.stringify(message)), message);
  }

  /**
   * Sends a message that gets no reply. A failure is ignored, as the next request will fail too.
   */
  async #sendOneWay(members: JsonObject): Promise<void> {
    const sent = this.#send(members).catch(() => undefined);
    await Promise.race([sent, sleep(NOTIFY_TIMEOUT_MS, undefined, { ref: false })]);
  }

  #receive(text: string): void {
    if (text.trim() === "") return;
    const message = tryParseJson(text);
    if (!isObject(message) || !("jsonrpc" in message || "id" in message)) {
      if (this.noise.length < MAX_RECORDED) this.noise.push(text);
      return;
    }
    const resolveRequest = isReply(message) ? this.#waiting.get(message.id) : undefined;
    if (resolveRequest) {
      this.#waiting.delete(message.id);
      resolveRequest(message);
    } else if (this.unsolicited.length < MAX_RECORDED) this.unsolicited.push(message);
    if (!isRequest(message)) return;
    const unsupported = { error: { code: -32601, message: "mcp-cli check answers only ping." } };
    void this.#sendOneWay({
      id: message.id,
      ...(message.method === "ping" ? { result: {} } : unsupported),
    });
  }
}

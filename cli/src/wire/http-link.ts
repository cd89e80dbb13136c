import { once, setMaxListeners } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { isObject, type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import { Failure } from "../failure.ts";
import { nameOf, type UrlTarget } from "../target/target.ts";
import { unauthorized, unreachable } from "../target/unreachable.ts";
import { isEventStream, messagesIn } from "./http-body.ts";
import { ProtocolHeaders } from "./http-headers.ts";
import { fieldsOf, isReply, isRequest, textOf } from "./message.ts";

const GOODBYE_MS = 2000;

/** The server was reached, but answered in HTTP alone and not in JSON-RPC. */
export class HttpRefusal extends Failure {}

export type Receiver = (text: string) => void | Promise<void>;

/**
 * Streamable HTTP for messages as they are. The SDK's transport parses and rewrites them, and drops
 * the malformed ones that a tap must show and a check must find. Redirects are not followed, so the
 * token goes to no other address.
 */
export class HttpLink {
  readonly #target: UrlTarget;
  readonly #receive: Receiver;
  readonly #headers = new ProtocolHeaders();
  readonly #closing = new AbortController();

  constructor(target: UrlTarget, receive: Receiver) {
    this.#target = target;
    this.#receive = receive;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Posts one message and passes on what comes back. Fails if a request is left with no reply. */
  async send(body: Buffer, sent: JsonObject, signal = this.#closing.signal): Promise<void> {
    const headers = { "content-type": "application/json", ...this.#headers.for(sent) };
    const response = await this.#request("POST", headers, signal, body);
    const { statusCode: status = 0 } = response;
    let isAnswered = false;
    let detail = "";
    for await (const text of messagesOf(response)) {
      const message = fieldsOf(tryParseJson(text));
      const isAnswer = isReply(message) && (!isRequest(sent) || message.id === sent.id);
      if (isAnswer) this.#headers.learn(sent, message, response.headers["mcp-session-id"]);
      // With an error status, the body may be a proxy's page and no message at all.
      if (status < 300 || (isAnswer && "jsonrpc" in message && status !== 401)) {
        isAnswered ||= isAnswer;
        await this.#receive(text);
      } else if (isObject(message.error)) detail = `: ${textOf(message.error.message)}`;
    }
    if (isAnswered || (status < 300 && !isRequest(sent))) return;
    if (status === 401 || status === 403) throw unauthorized(this.#target);
    throw new HttpRefusal(
      `${nameOf(this.#target)} answered HTTP ${status} with no reply${detail}`,
      "Check the address, whose path is often /mcp.",
    );
  }

  /** Hears what an older server sends of its own accord, if it offers a stream for that. */
  async listen(): Promise<void> {
    const response = await this.#request("GET", this.#headers.for({}), this.#closing.signal);
    if (response.statusCode !== 200 || !isEventStream(response)) return void response.resume();
    for await (const text of messagesOf(response)) await this.#receive(text);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    if (!this.#headers.hasSession) return;
    // A server need not let a client end its session, so the outcome does not matter.
    await this.#request("DELETE", this.#headers.for({}), AbortSignal.timeout(GOODBYE_MS)).then(
      (response) => response.destroy(),
      () => undefined,
    );
  }

  async #request(
    method: string,
    headers: Record<string, string>,
    signal: AbortSignal,
    body?: Buffer,
  ): Promise<IncomingMessage> {
    const { url, headers: access } = this.#target;
    try {
      signal.throwIfAborted();
      const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
        method,
        headers: { accept: "application/json, text/event-stream", ...access, ...headers },
      });
      // With Node's own `signal` option, a late abort throws from a socket that is back in the pool.
      const hangUp = (): void => void request.destroy();
      signal.addEventListener("abort", hangUp);
      request.once("close", () => signal.removeEventListener("abort", hangUp));
      // Once there is a response, whoever reads it hears of a failure.
      request.on("error", () => undefined).end(body);
      const [response] = await once(request, "response");
      return response;
    } catch (error) {
      throw unreachable(this.#target, error);
    }
  }
}

function messagesOf(response: IncomingMessage): AsyncGenerator<string> {
  return messagesIn(response.setEncoding("utf8"), isEventStream(response));
}

import type { IncomingMessage, ServerResponse } from "node:http";
import { isObject, type JsonObject } from "../../../util/json.ts";
import { traceOf } from "../../../util/log.ts";
import type { CallReport, Runtime } from "../../runtime/runtime.ts";
import { Load } from "./admission-control.ts";
import { Access, type Caller, METADATA_PATH } from "./auth.ts";
import { readMessage } from "./body.ts";
import { Exchanges } from "./dispatcher.ts";
import { Refusal, sendJson, tryLater } from "./http-error.ts";
import { Metrics } from "./metrics.ts";
import { checkHostAndOrigin, type Welcome } from "./origins.ts";

/** The routes, and the order of the checks before a message is served: the cheap ones come first. */
export class Endpoint<Services> {
  readonly #runtime: Runtime<Services>;
  readonly #welcome: Welcome;
  readonly #access: Access;
  readonly #load: Load;
  readonly #metrics: Metrics;
  readonly #exchanges: Exchanges<Services>;
  #isDraining = false;

  /** `url` is where this process listens. */
  constructor(runtime: Runtime<Services>, url: string) {
    const { publicUrl = url, allowOrigin } = runtime.options;
    const report = (call: CallReport): void => {
      runtime.log.info("call", { ...call });
      this.#metrics.countCall(call);
    };
    // A remote client's roots name folders on another machine, and must not open any on this one.
    this.#runtime = { ...runtime, rootsListeners: [], report };
    this.#welcome = {
      hostnames: [url, publicUrl].map((each) => new URL(each).hostname),
      origins: allowOrigin.map((each) => new URL(each).origin),
    };
    this.#access = new Access(runtime.options, publicUrl);
    this.#load = new Load(runtime.options);
    this.#metrics = new Metrics(() => this.#load.running);
    this.#exchanges = new Exchanges(this.#runtime);
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { log } = this.#runtime;
    try {
      await this.#route(request, response);
    } catch (error) {
      if (response.destroyed || request.errored) return;
      if (error instanceof Refusal) {
        log.info("refused", {
          status: error.status,
          reason: error.message,
          from: request.socket.remoteAddress,
        });
        error.send(response);
      } else {
        log.error("A request failed", traceOf(error));
        response.destroy();
      }
    }
    this.#metrics.countResponse(response.statusCode);
  }

  /** Fails the health check and ends the streams, whose clients reconnect elsewhere. Calls go on. */
  drain(): Promise<void> {
    this.#isDraining = true;
    return this.#exchanges.endStreams();
  }

  async #route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = ""] = (request.url ?? "").split("?");
    // A balancer's probe has neither a token nor the public Host.
    if (path === "/healthz") return this.#sendHealth(response);

    const cors = checkHostAndOrigin(request.headers, this.#welcome);
    for (const [name, value] of Object.entries(cors)) response.setHeader(name, value);
    if (request.method === "OPTIONS") {
      const asked = request.headers["access-control-request-headers"] ?? "";
      return void response.writeHead(204, { "access-control-allow-headers": asked }).end();
    }
    const { metadata } = this.#access;
    if (metadata && path.startsWith(METADATA_PATH)) return sendJson(response, 200, metadata);
    if (path !== "/mcp" && path !== "/metrics") {
      throw new Refusal(404, "not_found", "There is nothing at this path.", {
        hint: "The endpoint is /mcp.",
      });
    }

    const caller = await this.#access.identify(request.headers.authorization);
    if (path === "/metrics") {
      const { registry } = this.#metrics;
      return void response
        .setHeader("content-type", registry.contentType)
        .end(await registry.metrics());
    }
    if (request.method !== "POST") {
      throw new Refusal(
        405,
        "unsupported",
        "This endpoint has no sessions and no stream of its own.",
        {
          hint: "POST each message.",
          headers: { allow: "POST" },
        },
      );
    }
    const message = await readMessage(request, await this.#load.admit(caller.id, response));
    if (this.#isDraining && message.method === "subscriptions/listen") {
      throw tryLater(503, "This replica is shutting down.");
    }
    await this.#exchanges.serve(this.#runtimeFor(caller, message), message, request, response);
  }

  #runtimeFor({ id, mayWrite }: Caller, { method, params }: JsonObject): Runtime<Services> {
    const all = this.#runtime.tools;
    const tools = mayWrite ? all : all.filter(({ annotations }) => annotations.effect === "read");
    // A challenge, where "no such tool" would not tell the client that more consent would help.
    const wanted =
      method === "tools/call" && isObject(params) && all.find(({ name }) => name === params.name);
    if (wanted && !tools.includes(wanted)) throw this.#access.needsWriteScope(wanted.name);
    return { ...this.#runtime, tools, caller: id };
  }

  /** Losing Redis is reported but passes, since taking every replica out would stop reads too. */
  #sendHealth(response: ServerResponse): void {
    const { store } = this.#runtime;
    sendJson(response, this.#isDraining ? 503 : 200, {
      status: this.#isDraining ? "draining" : "ok",
      redis: store && (store.isUp ? "up" : "down"),
    });
  }
}

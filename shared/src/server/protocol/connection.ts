import {
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  type Server,
  type ServerContext,
  UnsupportedProtocolVersionError,
} from "@modelcontextprotocol/server";
import { withDeadline } from "../../util/abort.ts";
import { ToolError } from "../../util/errors.ts";
import type { JsonObject } from "../../util/json.ts";
import { traceOf } from "../../util/log.ts";
import type { CallContext } from "../define/context.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { isModern } from "./client.ts";
import { toProtocolError, toSendable } from "./errors.ts";
import { InputNeeded } from "./input-needed.ts";
import { progressReporter } from "./progress.ts";
import { Roots } from "./roots.ts";

const MAX_CONCURRENT_CALLS = 1024;

type Work<Services, Result> = (context: Services & CallContext) => Promise<Result>;

/** One client's connection: the frame around every tool call, resource read and prompt. */
export class Connection<Services> {
  readonly server: Server;
  readonly runtime: Runtime<Services>;
  readonly #roots: Roots;
  #running = 0;

  constructor(server: Server, runtime: Runtime<Services>) {
    this.server = server;
    this.runtime = runtime;
    this.#roots = new Roots(server, runtime.rootsListeners, runtime.log);
  }

  /** Runs `work` under the deadline. A failure comes out as a `ToolError` that is safe to send. */
  async run<Result>(
    name: string | undefined,
    request: ServerContext,
    work: Work<Services, Result>,
  ): Promise<Result> {
    const { log, secrets, options, caller, report } = this.runtime;
    const { method, _meta } = request.mcpReq;
    const started = performance.now();
    const finish = (outcome: string): void => {
      const traceId = traceIdOf(
        _meta?.traceparent ?? request.http?.req?.headers.get("traceparent"),
      );
      report({
        method,
        name,
        outcome,
        ms: Math.round((performance.now() - started) * 10) / 10,
        caller,
        traceId,
      });
    };
    try {
      const result = await this.#runBounded(request, work);
      finish("ok");
      return result;
    } catch (error) {
      const outcome = outcomeOf(error, request.mcpReq.signal);
      if (outcome === "internal") log.error(`${name ?? method} failed`, traceOf(error));
      finish(outcome);
      if (error instanceof InputNeeded || error instanceof ProtocolError) throw error;
      throw toSendable(error, secrets, options.maxOutput);
    }
  }

  /** Like `run`, for the methods whose failures are JSON-RPC errors. */
  async answer<Result>(
    request: ServerContext,
    work: Work<Services, Result>,
    uri?: string,
  ): Promise<Result> {
    try {
      return await this.run(undefined, request, work);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      throw toProtocolError(
        error,
        uri && this.runtime.secrets.redact(uri).slice(0, this.runtime.options.maxOutput),
      );
    }
  }

  async #runBounded<Result>(request: ServerContext, work: Work<Services, Result>): Promise<Result> {
    const { services, log, stopping, options, caller } = this.runtime;
    this.#checkVersion(request);
    if (this.#running >= MAX_CONCURRENT_CALLS) {
      throw new ToolError("rate_limited", `${MAX_CONCURRENT_CALLS} calls are already running.`);
    }
    const deadline = {
      parents: [request.mcpReq.signal, stopping],
      milliseconds: options.timeout * 1000,
      onTimeout: (): ToolError =>
        new ToolError("timeout", `The call was stopped at its time limit of ${options.timeout} s.`),
    };
    let isOver = false;
    const progress = progressReporter(request, () => isOver);
    this.#running += 1;
    try {
      await this.#roots.settle(request);
      return await withDeadline(deadline, (signal) =>
        work({ ...services, signal, progress, log, caller, maxOutput: options.maxOutput }),
      );
    } finally {
      isOver = true;
      this.#running -= 1;
    }
  }

  /** The SDK checks the version of a connection's first request only. */
  #checkVersion(request: ServerContext): void {
    const envelope: JsonObject = { ...request.mcpReq.envelope };
    const requested = String(envelope[PROTOCOL_VERSION_META_KEY]);
    const served = this.server.getNegotiatedProtocolVersion() ?? "";
    if (isModern(this.server) && requested !== served) {
      throw new UnsupportedProtocolVersionError({ supported: [served], requested });
    }
  }
}

function outcomeOf(error: unknown, cancellation: AbortSignal): string {
  if (error instanceof InputNeeded) return "input_required";
  if (error instanceof ProtocolError) return "protocol_error";
  if (cancellation.aborted) return "cancelled";
  return error instanceof ToolError ? error.code : "internal";
}

/** By W3C Trace Context. Anything else is a caller's free text, and stays out of the log. */
function traceIdOf(traceparent: unknown): string | undefined {
  if (typeof traceparent !== "string") return undefined;
  return /^[\da-f]{2}-([\da-f]{32})-[\da-f]{16}-/.exec(traceparent)?.[1];
}

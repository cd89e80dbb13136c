import { type Client, ProtocolError, type RequestOptions } from "@modelcontextprotocol/client";
import { messageOf } from "@org/mcp-shared/errors";
import { isObject } from "@org/mcp-shared/json";
import pLimit from "p-limit";
import { ServerLog } from "../connection/server-log.ts";
import { parseTarget } from "../connection/target.ts";
import type { Era } from "../protocol/message.ts";
import { CliError } from "../terminal/errors.ts";
import {
  askAtTerminal,
  createElicitHandler,
  type ElicitHandler,
  hasTerminal,
} from "../terminal/input.ts";
import { clearProgress, printJson, showProgress } from "../terminal/output.ts";
import { connect } from "./connect.ts";

/** The longest delay of a timer. The SDK's timeout is turned off, because it cannot be paused. */
const NO_TIMEOUT = 2 ** 31 - 1;

export type ClientOptions = {
  url?: string;
  json?: true;
  era?: Era;
  timeout: number;
  verbose?: true;
};

/** Connects to the server that the command line names, does `work`, and disconnects. */
export async function withServer<Result>(
  { url, era, timeout, verbose, json }: ClientOptions,
  serverCommand: string[],
  work: (client: Client, request: RequestOptions) => Promise<Result>,
): Promise<Result> {
  const log = new ServerLog();
  const idleTimeout = new IdleTimeout(timeout * 1000);
  let client: Client | undefined;
  try {
    client = await connect(parseTarget(url, serverCommand), {
      era,
      timeoutMs: timeout * 1000,
      elicit: hasTerminal() ? elicitWithTimeoutPaused(idleTimeout) : undefined,
      onLog: verbose ? undefined : (line): void => log.add(line),
    });
    idleTimeout.restart();
    return await work(client, {
      signal: idleTimeout.signal,
      timeout: NO_TIMEOUT,
      onprogress(progress): void {
        idleTimeout.restart();
        showProgress(progress);
      },
    });
  } catch (error) {
    if (error instanceof ProtocolError) throw toCliError(error, json === true);
    if (client && error instanceof CliError) throw error;
    log.show();
    if (error instanceof CliError) throw error;
    if (idleTimeout.signal.aborted) {
      throw new CliError(
        `The server was silent for ${timeout} s.`,
        "Raise --timeout to wait longer.",
      );
    }
    throw new CliError(messageOf(error), "mcp-cli check can tell what is wrong with the server.");
  } finally {
    idleTimeout.pause();
    clearProgress();
    await client?.close();
  }
}

function elicitWithTimeoutPaused(idleTimeout: IdleTimeout): ElicitHandler {
  const elicit = createElicitHandler(askAtTerminal);
  // A server may send several questions at once, but the user can answer only one at a time.
  const enqueue = pLimit(1);
  return (question) =>
    enqueue(() => {
      idleTimeout.pause();
      clearProgress();
      return elicit(question).finally(() => idleTimeout.restart());
    });
}

function toCliError({ code, message, data }: ProtocolError, wantsJson: boolean): CliError {
  if (wantsJson) printJson({ error: { code, message, data } });
  const hint = isObject(data) && typeof data.hint === "string" ? data.hint : "";
  return new CliError(
    `${message} (JSON-RPC error ${code})`,
    message.includes(hint) ? "mcp-cli list shows what the server offers." : hint,
  );
}

/**
 * Aborts its signal when the server has been silent for too long. The timeout is paused while the
 * user answers a question.
 */
class IdleTimeout {
  readonly #controller = new AbortController();
  readonly #milliseconds: number;
  #timer: NodeJS.Timeout | undefined;

  constructor(milliseconds: number) {
    this.#milliseconds = milliseconds;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  restart(): void {
    this.pause();
    this.#timer = setTimeout(() => this.#controller.abort(), this.#milliseconds);
  }

  pause(): void {
    clearTimeout(this.#timer);
  }
}

import { type Client, ProtocolError, type RequestOptions } from "@modelcontextprotocol/client";
import { messageOf } from "@org/mcp-shared/errors";
import { isObject } from "@org/mcp-shared/json";
import pLimit from "p-limit";
import { Failure } from "../failure.ts";
import { connect } from "../target/connect.ts";
import { ServerLog } from "../target/server-log.ts";
import { targetOf } from "../target/target.ts";
import { askAtTerminal, hasTerminal } from "../terminal/ask.ts";
import { type Elicit, elicitWith } from "../terminal/form.ts";
import { printJson } from "../terminal/output.ts";
import { clearProgress, showProgress } from "../terminal/progress.ts";
import type { ClientOptions } from "./options.ts";
import { Patience } from "./patience.ts";

/** The longest that a timer can wait. The SDK's timeout would run on while the user thinks. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** Connects to the server that the command line names, does `work`, and disconnects. */
export async function withServer<Result>(
  { url, era, timeout, verbose, json }: ClientOptions,
  serverCommand: string[],
  work: (client: Client, request: RequestOptions) => Promise<Result>,
): Promise<Result> {
  const log = new ServerLog();
  const patience = new Patience(timeout * 1000);
  let client: Client | undefined;
  try {
    client = await connect(targetOf(url, serverCommand), {
      era,
      timeoutMs: timeout * 1000,
      elicit: hasTerminal() ? elicitPatiently(patience) : undefined,
      onLog: verbose ? undefined : (line): void => log.add(line),
    });
    patience.restart();
    return await work(client, {
      signal: patience.signal,
      timeout: NO_TIMEOUT,
      onprogress(progress): void {
        patience.restart();
        showProgress(progress);
      },
    });
  } catch (error) {
    if (error instanceof ProtocolError) throw refusal(error, json === true);
    if (client && error instanceof Failure) throw error;
    log.show();
    if (error instanceof Failure) throw error;
    if (patience.signal.aborted) {
      throw new Failure(
        `The server was silent for ${timeout} s.`,
        "Raise --timeout to wait longer.",
      );
    }
    throw new Failure(messageOf(error), "mcp-cli check can tell what is wrong with the server.");
  } finally {
    patience.pause();
    clearProgress();
    await client?.close();
  }
}

function elicitPatiently(patience: Patience): Elicit {
  const elicit = elicitWith(askAtTerminal);
  // A server may send several questions at once, and there is one keyboard.
  const inTurn = pLimit(1);
  return (question) =>
    inTurn(() => {
      patience.pause();
      clearProgress();
      return elicit(question).finally(() => patience.restart());
    });
}

function refusal({ code, message, data }: ProtocolError, wantsJson: boolean): Failure {
  if (wantsJson) printJson({ error: { code, message, data } });
  const hint = isObject(data) && typeof data.hint === "string" ? data.hint : "";
  return new Failure(
    `${message} (JSON-RPC error ${code})`,
    message.includes(hint) ? "mcp-cli list shows what the server offers." : hint,
  );
}

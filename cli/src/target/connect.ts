import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import {
  Client,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Transport,
  UnauthorizedError,
  type VersionNegotiationMode,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import manifest from "../../package.json" with { type: "json" };
import type { Elicit } from "../terminal/form.ts";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeText } from "../terminal/safe-text.ts";
import { type Era, MAX_MESSAGE_BYTES, MODERN_VERSION } from "./protocol.ts";
import type { Target } from "./target.ts";
import { unauthorized, unreachable } from "./unreachable.ts";

/** Some older servers ignore a method that they do not know, so silence also means `initialize`. */
const STDIO_PROBE_MS = 10_000;

export interface ConnectOptions {
  /** Default: the newest that the server speaks. */
  era?: Era | undefined;
  /** Without it, the server is told that nobody can be asked. */
  elicit?: Elicit | undefined;
  /** Gets each line of the server's stderr. Default: it is shown on ours. */
  onLog?: (line: string) => void;
  timeoutMs?: number;
}

/** A connected client, which the caller must close. */
export async function connect(target: Target, options: ConnectOptions = {}): Promise<Client> {
  const { era, elicit, onLog = showLog, timeoutMs } = options;
  const mode: VersionNegotiationMode = era === "modern" ? { pin: MODERN_VERSION } : (era ?? "auto");
  const client = new Client(
    { name: "mcp-cli", version: manifest.version },
    {
      capabilities: elicit ? { elicitation: { form: {} } } : {},
      versionNegotiation: { mode, probe: "url" in target ? {} : { timeoutMs: STDIO_PROBE_MS } },
    },
  );
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }) => elicit(params));
  try {
    await client.connect(transportTo(target, onLog), { timeout: timeoutMs });
    return client;
  } catch (error) {
    await client.close();
    throw isRefusal(error) ? unauthorized(target) : unreachable(target, error);
  }
}

function transportTo(target: Target, onLog: (line: string) => void): Transport {
  if ("url" in target)
    return new StreamableHTTPClientTransport(target.url, {
      requestInit: { headers: target.headers },
    });
  const inherited = Object.entries(process.env).map(([name, value = ""]) => [name, value]);
  const transport = new StdioClientTransport({
    ...target,
    env: { ...Object.fromEntries(inherited), ...target.env },
    stderr: "pipe",
    maxBufferSize: MAX_MESSAGE_BYTES,
  });
  if (transport.stderr instanceof Readable) createInterface(transport.stderr).on("line", onLog);
  return transport;
}

function showLog(line: string): void {
  printNote(stderrColors.dim(safeText(line)));
}

function isRefusal(error: unknown): boolean {
  if (error instanceof SdkHttpError) return error.status === 401 || error.status === 403;
  return error instanceof UnauthorizedError;
}

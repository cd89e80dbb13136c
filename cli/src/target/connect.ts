import {
  Client,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
  type VersionNegotiationMode,
} from "@modelcontextprotocol/client";
import manifest from "../../package.json" with { type: "json" };
import { Failure } from "../failure.ts";
import type { Elicit } from "../terminal/form.ts";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeText } from "../terminal/safe-text.ts";
import { HttpTransport } from "./http-transport.ts";
import { ProcessTransport } from "./process-transport.ts";
import { type Era, MODERN_VERSION } from "./protocol.ts";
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
  try {
    return await connectOnce(target, options).catch((error: unknown) => {
      if ("url" in target || options.era || error instanceof Failure || isTimeout(error)) {
        throw error;
      }
      // Some older servers exit on any request that comes before `initialize`.
      return connectOnce(target, { ...options, era: "legacy" });
    });
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw isRefusal(error) ? unauthorized(target) : unreachable(target, error);
  }
}

async function connectOnce(target: Target, options: ConnectOptions): Promise<Client> {
  const { era, elicit, onLog = showLog, timeoutMs } = options;
  const probeMs = Math.min(STDIO_PROBE_MS, timeoutMs ?? STDIO_PROBE_MS);
  const mode: VersionNegotiationMode = era === "modern" ? { pin: MODERN_VERSION } : (era ?? "auto");
  const client = new Client(
    { name: "mcp-cli", version: manifest.version },
    {
      capabilities: elicit ? { elicitation: { form: {} } } : {},
      versionNegotiation: { mode, probe: "url" in target ? {} : { timeoutMs: probeMs } },
    },
  );
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }) => elicit(params));
  const transport =
    "url" in target ? new HttpTransport(target) : new ProcessTransport(target, onLog);
  try {
    await client.connect(transport, { timeout: timeoutMs });
    return client;
  } catch (error) {
    await transport.close();
    throw error;
  }
}

function showLog(line: string): void {
  printNote(stderrColors.dim(safeText(line)));
}

function isRefusal(error: unknown): boolean {
  if (error instanceof SdkHttpError) return error.status === 401 || error.status === 403;
  return error instanceof UnauthorizedError;
}

function isTimeout(error: unknown): boolean {
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}

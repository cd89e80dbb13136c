import {
  Client,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
  type VersionNegotiationMode,
} from "@modelcontextprotocol/client";
import manifest from "../../package.json" with { type: "json" };
import type { Target } from "../connection/target.ts";
import { connectionError, unauthorizedError } from "../connection/target.ts";
import { type Era, MODERN_VERSION } from "../protocol/message.ts";
import { CliError } from "../terminal/errors.ts";
import type { ElicitHandler } from "../terminal/input.ts";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeText } from "../terminal/text.ts";
import { HttpTransport } from "./http-transport.ts";
import { ProcessTransport } from "./process-transport.ts";

/**
 * Some older servers ignore an unknown method, so after this silence the client tries `initialize`.
 */
const STDIO_PROBE_MS = 10_000;

export interface ConnectOptions {
  /** Default: the newest era that the server supports. */
  era?: Era | undefined;
  /** Answers the server's questions. Without this, the client does not offer elicitation. */
  elicit?: ElicitHandler | undefined;
  /**
   * Receives each line of the server's stderr. Default: the line is printed on the CLI's stderr.
   */
  onLog?: (line: string) => void;
  timeoutMs?: number;
}

/** Returns a connected SDK client, which the caller must close. */
export async function connect(target: Target, options: ConnectOptions = {}): Promise<Client> {
  try {
    return await connectOnce(target, options).catch((error: unknown) => {
      if ("url" in target || options.era || error instanceof CliError || isTimeout(error)) {
        throw error;
      }
      // Some older servers exit on any request that comes before `initialize`.
      return connectOnce(target, { ...options, era: "legacy" });
    });
  } catch (error) {
    if (error instanceof CliError) throw error;
    throw isAuthError(error) ? unauthorizedError(target) : connectionError(target, error);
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

function isAuthError(error: unknown): boolean {
  if (error instanceof SdkHttpError) return error.status === 401 || error.status === 403;
  return error instanceof UnauthorizedError;
}

function isTimeout(error: unknown): boolean {
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}

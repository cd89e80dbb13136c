import type { Stream } from "node:stream";
import { pathToFileURL } from "node:url";
import {
  Client as CurrentClient,
  StreamableHTTPClientTransport as CurrentHttpTransport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport as CurrentTransport } from "@modelcontextprotocol/client/stdio";
import { Client as V1Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as V1Transport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as V1HttpTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema, ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

/**
 * The official clients. `sdk-v1` is `@modelcontextprotocol/sdk`, which many hosts embed, and
 * `2026-07-28` is the current client.
 */
export const CLIENTS = ["sdk-v1", "2026-07-28"] as const;

export type ClientKind = (typeof CLIENTS)[number];

export interface Answer {
  action: "accept" | "decline" | "cancel";
  content?: Record<string, string | number | boolean>;
}

/**
 * The client's handlers for requests from the server. Each handler that is given is declared as a
 * capability.
 */
export interface ClientHandlers {
  answer?: ((message: string) => Answer | Promise<Answer>) | undefined;
  roots?: (() => string[] | Promise<string[]>) | undefined;
}

export interface CommandTarget {
  command: string;
  args: string[];
  env?: Record<string, string> | undefined;
  cwd?: string | undefined;
}

export interface UrlTarget {
  url: string;
  token?: string | undefined;
}

export interface ClientConnection {
  client: V1Client | CurrentClient;
  /** The server's process. It exists only over stdio. */
  child?: { pid: number | null; stderr: Stream | null };
  connect(): Promise<void>;
}

/**
 * With its own transport class, the client starts a second process as a probe and drops that
 * process's stderr. A subclass avoids the probe.
 */
class SingleProcessTransport extends CurrentTransport {}

const IDENTITY = { name: "test-host", version: "1.0.0" };

export function createConnection(
  kind: ClientKind,
  target: CommandTarget | UrlTarget,
  { answer, roots }: ClientHandlers,
): ClientConnection {
  const capabilities = {
    ...(answer && { elicitation: { form: {} } }),
    ...(roots && { roots: { listChanged: true } }),
  };
  const listRoots = async (): Promise<{ roots: Array<{ uri: string }> }> => ({
    roots: ((await roots?.()) ?? []).map((folder) => ({ uri: pathToFileURL(folder).href })),
  });

  if (kind === "sdk-v1") {
    const client = new V1Client(IDENTITY, { capabilities });
    if (answer) {
      client.setRequestHandler(ElicitRequestSchema, async ({ params }) => ({
        ...(await answer(params.message)),
      }));
    }
    if (roots) client.setRequestHandler(ListRootsRequestSchema, listRoots);
    if ("url" in target) {
      return { client, connect: () => client.connect(new V1HttpTransport(...httpOptions(target))) };
    }
    const child = new V1Transport({ ...target, stderr: "pipe" });
    return { client, child, connect: () => client.connect(child) };
  }

  const client = new CurrentClient(IDENTITY, {
    capabilities,
    versionNegotiation: { mode: { pin: kind } },
  });
  if (answer) {
    client.setRequestHandler("elicitation/create", async ({ params }) => ({
      ...(await answer(params.message)),
    }));
  }
  if (roots) client.setRequestHandler("roots/list", listRoots);
  if ("url" in target) {
    return {
      client,
      connect: () => client.connect(new CurrentHttpTransport(...httpOptions(target))),
    };
  }
  const child = new SingleProcessTransport({ ...target, stderr: "pipe" });
  return { client, child, connect: () => client.connect(child) };
}

function httpOptions({ url, token }: UrlTarget): [URL, { requestInit: RequestInit }] {
  return [
    new URL(url),
    { requestInit: token ? { headers: { authorization: `Bearer ${token}` } } : {} },
  ];
}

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

/** `sdk-v1` is `@modelcontextprotocol/sdk`, which many hosts embed. The other is the current client. */
export const CLIENTS = ["sdk-v1", "2026-07-28"] as const;

export type ClientKind = (typeof CLIENTS)[number];

export interface Answer {
  action: "accept" | "decline" | "cancel";
  content?: Record<string, string | number | boolean>;
}

/** What the client can do for the server. Each one that is given is declared as a capability. */
export interface Abilities {
  answer?: ((message: string) => Answer | Promise<Answer>) | undefined;
  roots?: (() => string[] | Promise<string[]>) | undefined;
}

export interface Process {
  command: string;
  args: string[];
  env?: Record<string, string> | undefined;
  cwd?: string | undefined;
}

export interface Address {
  url: string;
  token?: string | undefined;
}

export interface Link {
  client: V1Client | CurrentClient;
  /** The server's process, over stdio. */
  child?: { pid: number | null; stderr: Stream | null };
  connect(): Promise<void>;
}

/** For its own class, the client probes a second process and drops what that writes to stderr. */
class SingleProcessTransport extends CurrentTransport {}

const IDENTITY = { name: "test-host", version: "1.0.0" };

export function createLink(
  kind: ClientKind,
  target: Process | Address,
  { answer, roots }: Abilities,
): Link {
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

function httpOptions({ url, token }: Address): [URL, { requestInit: RequestInit }] {
  return [
    new URL(url),
    { requestInit: token ? { headers: { authorization: `Bearer ${token}` } } : {} },
  ];
}

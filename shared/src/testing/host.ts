import { Client as CurrentClient } from "@modelcontextprotocol/client";
import * as z from "zod";
import type { ErrorShape } from "../util/errors.ts";
import { ERROR_CODES } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";
import {
  type ClientConnection,
  type ClientHandlers,
  type ClientKind,
  type CommandTarget,
  createConnection,
  type UrlTarget,
} from "./clients.ts";

export interface CallOptions {
  signal?: AbortSignal;
  /** The timeout in milliseconds. The clients' default is 60 seconds. */
  timeout?: number;
  onprogress?: (progress: { progress: number; total?: number; message?: string }) => void;
}

/** A successful call: its text, its `structuredContent` and its content blocks. */
export interface Success {
  text: string;
  data: JsonObject;
  content: JsonObject[];
}

const block = z.looseObject({ text: z.string().optional() });
const toolResult = z.object({
  isError: z.boolean().optional(),
  content: z.array(block),
  structuredContent: z.looseObject({}).optional(),
  _meta: z.looseObject({}).optional(),
});
const errorShape = z.strictObject({
  code: z.custom<ErrorShape["code"]>((code) => Object.hasOwn(ERROR_CODES, String(code))),
  message: z.string().min(1),
  hint: z.string().min(1),
  retryable: z.boolean(),
  details: z.looseObject({}).optional(),
});

/**
 * A real client that is connected to a server, as a host would be. In a test, get one from
 * `launch`.
 *
 * @example
 * const host = await Host.connect("2026-07-28", { command: "node", args: ["dist/main.js"] });
 * const { text } = await host.call("list_notes");
 * await host.close();
 */
export class Host {
  readonly client: ClientConnection["client"];
  readonly #connection: ClientConnection;
  #stderr = "";

  private constructor(connection: ClientConnection) {
    this.client = connection.client;
    this.#connection = connection;
    connection.child?.stderr?.on("data", (chunk: Buffer) => {
      this.#stderr += chunk;
    });
  }

  static async connect(
    kind: ClientKind,
    target: CommandTarget | UrlTarget,
    handlers: ClientHandlers = {},
  ): Promise<Host> {
    const host = new Host(createConnection(kind, target, handlers));
    try {
      await host.#connection.connect();
      // Both clients validate results against a tool's output schema, but only after they have
      // listed the tools.
      await host.client.listTools();
    } catch (cause) {
      await host.close();
      throw new Error(`The server did not start. It wrote:\n${host.stderr}`, { cause });
    }
    return host;
  }

  get stderr(): string {
    return this.#stderr;
  }

  get pid(): number | null {
    return this.#connection.child?.pid ?? null;
  }

  /** Calls a tool that must succeed. */
  async call(name: string, args: JsonObject = {}, options: CallOptions = {}): Promise<Success> {
    const { isError, content, structuredContent, text } = await this.#callTool(name, args, options);
    if (isError || !structuredContent) throw new Error(`${name} failed: ${text}`);
    return { text, data: structuredContent, content };
  }

  /** Calls a tool that must fail, and checks that the error has the standard shape. */
  async fail(name: string, args: JsonObject = {}): Promise<ErrorShape & { text: string }> {
    const { isError, structuredContent, _meta, text } = await this.#callTool(name, args, {});
    if (!isError || structuredContent) {
      throw new Error(`${name} should have failed, but gave: ${text}`);
    }
    const error = errorShape.parse(_meta?.error);
    if (![error.code, error.message, error.hint].every((part) => text.includes(part))) {
      throw new Error(`The text of this error lacks its code, cause or next step: ${text}`);
    }
    return { ...error, text };
  }

  /** Calls a tool, follows each `next`, and returns all the pages. */
  async pages(name: string, args: JsonObject): Promise<Success[]> {
    const first = await this.call(name, args);
    const next = z.looseObject({}).optional().parse(first.data.next);
    return next ? [first, ...(await this.pages(name, next))] : [first];
  }

  /** Reads a resource, and returns its text. */
  async read(uri: string): Promise<string> {
    const { contents } = await this.client.readResource({ uri });
    return textOf(contents);
  }

  /** Gets a prompt, and returns its text. */
  async prompt(name: string, args: Record<string, string> = {}): Promise<string> {
    const { messages } = await this.client.getPrompt({ name, arguments: args });
    return textOf(messages.map(({ content }) => content));
  }

  /**
   * Returns the completions for an argument. `owner` is a prompt's name or a resource's URI
   * template.
   */
  async complete(
    owner: string,
    name: string,
    value: string,
    others: Record<string, string> = {},
  ): Promise<string[]> {
    const ref = owner.includes(":")
      ? { type: "ref/resource" as const, uri: owner }
      : { type: "ref/prompt" as const, name: owner };
    const { completion } = await this.client.complete({
      ref,
      argument: { name, value },
      context: { arguments: others },
    });
    return completion.values;
  }

  close(): Promise<void> {
    return this.client.close();
  }

  async #callTool(
    name: string,
    args: JsonObject,
    options: CallOptions,
  ): Promise<z.output<typeof toolResult> & { text: string }> {
    const params = { name, arguments: args };
    const result = toolResult.parse(
      this.client instanceof CurrentClient
        ? await this.client.callTool(params, options)
        : await this.client.callTool(params, undefined, options),
    );
    return { ...result, text: textOf(result.content) };
  }
}

function textOf(blocks: unknown): string {
  return z
    .array(block)
    .parse(blocks)
    .map(({ text }) => text ?? "")
    .join("\n");
}

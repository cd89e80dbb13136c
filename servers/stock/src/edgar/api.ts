import { ToolError } from "@org/mcp-shared";
import type { Reply, Requester } from "@org/mcp-shared/http";
import type * as z from "zod";

/** The SEC allows 10 requests a second over its two hosts together, so each gets under half. */
export const EDGAR_INTERVAL_MS = 210;
const BLOCK_MS = 600_000;
const MAX_BYTES = 32 * 1024 * 1024;
const HOW_TO_DECLARE =
  'set the environment variable SEC_USER_AGENT to a name and a contact e-mail, as in "Your Name you@example.com"';

/** One kind of document on EDGAR. */
export class Document<Value> {
  readonly cacheSeconds: number;
  readonly #schema: z.ZodType<Value>;
  /** Megabytes of JSON are parsed once for as long as the client keeps the reply. */
  readonly #parsed = new WeakMap<Buffer, Value>();

  constructor(schema: z.ZodType<Value>, cacheSeconds: number) {
    this.#schema = schema;
    this.cacheSeconds = cacheSeconds;
  }

  read(reply: Reply): Value {
    const value = this.#parsed.get(reply.bytes) ?? reply.json(this.#schema);
    this.#parsed.set(reply.bytes, value);
    return value;
  }
}

/** Requests to the SEC, within its rules for automated tools. */
export class EdgarApi {
  readonly #api: Requester;
  readonly #userAgent: string | undefined;
  #blockedUntil = 0;

  constructor(api: Requester, userAgent: string | undefined) {
    this.#api = api;
    // A header holds only ASCII, and people's names do not.
    this.#userAgent = userAgent
      ?.normalize("NFD")
      .replace(/[^ -~]/g, "")
      .trim();
  }

  /** Gives `undefined` if EDGAR says that there is no such document. */
  async get<Value>(
    url: string,
    document: Document<Value>,
    signal: AbortSignal,
  ): Promise<Value | undefined> {
    if (!this.#userAgent) throw undeclared("The SEC serves only callers who say who they are");
    if (Date.now() < this.#blockedUntil) throw this.#blocked();
    const request = {
      headers: { "user-agent": this.#userAgent },
      cacheSeconds: document.cacheSeconds,
      maxBytes: MAX_BYTES,
      signal,
    };
    return this.#api.request(url, request, (reply) => {
      const page = reply.ok ? "" : reply.text();
      if (reply.status === 404 && page.includes("NoSuchKey")) return undefined;
      if (/undeclared automated tool/i.test(page))
        throw undeclared("The SEC refused the User-Agent");
      const namesWait = reply.headers["retry-after"] !== undefined;
      if (!namesWait && (reply.status === 429 || /request rate|rate threshold/i.test(page))) {
        this.#blockedUntil = Date.now() + BLOCK_MS;
        throw this.#blocked();
      }
      return document.read(reply);
    });
  }

  #blocked(): ToolError {
    const retryAfterSeconds = Math.ceil((this.#blockedUntil - Date.now()) / 1000);
    return new ToolError("rate_limited", "The SEC has blocked this address for its request rate.", {
      hint: `Call again in ${retryAfterSeconds} s. Nothing is sent until then, since that would prolong the block.`,
      details: { retryAfterSeconds },
    });
  }
}

function undeclared(cause: string): ToolError {
  return new ToolError("not_configured", `${cause}: ${HOW_TO_DECLARE}.`, {
    hint: "Ask the user to add SEC_USER_AGENT to this server's environment in the host's config.",
  });
}

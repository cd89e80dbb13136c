import { orToolError, ToolError } from "@org/mcp-shared";
import type { Reply, Requester } from "@org/mcp-shared/http";

/** This page answers with an error. Only the cookie that it sets matters. */
const COOKIE_URL = "https://fc.yahoo.com/";
const CRUMB_URL = "https://query1.finance.yahoo.com/v1/test/getcrumb";
/** A refusal can come with status 200, as a sentence or as a page. A crumb is one short word. */
const CRUMB = /^[^\s<>{}]{1,64}$/;
const HANDSHAKE_TIMEOUT_SECONDS = 5;
const RETRY_AFTER_MS = 60_000;
/** Prices need no session, so a refusal here must not start the provider's cool-down. */
const SESSION_POLICY = { coolDownSeconds: 0, retries: 0 };

interface Credentials {
  cookie: string;
  crumb: string;
}

export interface SessionRequest {
  query: Record<string, string | boolean>;
  cacheSeconds: number;
  signal: AbortSignal;
  /** Passes a 401 to the reader, and does not renew the session. */
  keepsSession?: boolean;
}

/** Sends the requests that need Yahoo's cookie and its crumb, which is a session token. */
export class YahooSession {
  readonly #api: Requester;
  #credentials: Credentials | undefined;
  #refusal: { error: ToolError; until: number } | undefined;

  constructor(api: Requester) {
    this.#api = api;
  }

  /** Renews the session once if Yahoo rejects it. */
  async request<Value>(
    url: string,
    { query, keepsSession, ...request }: SessionRequest,
    read: (reply: Reply) => Value,
  ): Promise<Value> {
    for (let attempt = 0; attempt < 2; attempt += 1) {
      const credentials = await this.#connect(request.signal);
      const { cookie, crumb } = credentials;
      const options = {
        ...request,
        ...SESSION_POLICY,
        query: { ...query, crumb },
        headers: { cookie },
      };
      const answer = await this.#api.request(url, options, (reply) => {
        if (reply.status === 429) throw this.#refuse("Yahoo is rate limiting its key statistics.");
        return reply.status === 401 && !keepsSession ? undefined : { value: read(reply) };
      });
      if (answer) return answer.value;
      if (this.#credentials === credentials) this.#credentials = undefined;
    }
    throw this.#refuse("Yahoo does not accept its own cookie and crumb.");
  }

  /** Calls that connect at the same time share their requests, because the client merges them. */
  async #connect(signal: AbortSignal): Promise<Credentials> {
    if (this.#refusal && this.#refusal.until > performance.now()) throw this.#refusal.error;
    if (this.#credentials) return this.#credentials;
    const credentials = await orToolError(this.#handshake(signal), signal);
    if (credentials instanceof ToolError) {
      throw this.#refuse(`Yahoo gave no session. ${credentials.message}`);
    }
    this.#credentials = credentials;
    return credentials;
  }

  async #handshake(signal: AbortSignal): Promise<Credentials> {
    const request = { ...SESSION_POLICY, timeoutSeconds: HANDSHAKE_TIMEOUT_SECONDS, signal };
    const cookie = await this.#api.request(
      COOKIE_URL,
      { ...request, cookies: [] },
      ({ cookies = [] }) => cookies.map(({ header }) => header.split(";", 1)[0]).join("; "),
    );
    const crumb = await this.#api.request(
      CRUMB_URL,
      { ...request, headers: { cookie } },
      (reply) => {
        reply.assertOk();
        return reply.text().trim();
      },
    );
    if (CRUMB.test(crumb)) return { cookie, crumb };
    throw new ToolError("upstream_unavailable", "It sent a refusal in place of a crumb.");
  }

  #refuse(message: string): ToolError {
    const error = new ToolError("upstream_unavailable", message, {
      hint: "Call again in a minute.",
    });
    this.#refusal = { error, until: performance.now() + RETRY_AFTER_MS };
    return error;
  }
}

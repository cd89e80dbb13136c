import type { Hop } from "./transport.ts";

/** How requests behave. A provider sets its own, and one request can differ again. */
export interface Policy {
  /** The least time between two requests to one host. */
  intervalMs: number;
  /** How long a successful reply is reused. */
  cacheSeconds: number;
  /** How long a provider is left alone once its reply was read as `rate_limited` or `not_configured`. */
  coolDownSeconds: number;
  /** The time for one attempt, its body included. */
  timeoutSeconds: number;
  retries: number;
  /** The limit of a body, once decompressed. */
  maxBytes: number;
}

export const DEFAULT_POLICY: Policy = {
  intervalMs: 0,
  cacheSeconds: 0,
  coolDownSeconds: 0,
  timeoutSeconds: 15,
  retries: 2,
  maxBytes: 16 * 1024 * 1024,
};

/** A request. It may be repeated, merged and cached, so it must not change anything. */
export interface HttpRequest extends Partial<Policy> {
  signal: AbortSignal;
  query?: Record<string, string | number | boolean | undefined>;
  headers?: Record<string, string>;
  /** Makes it a POST: of a form for `URLSearchParams`, and else of JSON. */
  body?: URLSearchParams | Record<string, unknown>;
  /** Throws to keep a redirect from being followed. Merged requests share the first one's. */
  beforeRedirect?: ((target: URL, signal: AbortSignal) => Promise<void>) | undefined;
}

export function firstHop(
  url: URL,
  { query = {}, headers = {}, body }: HttpRequest,
  userAgent: string,
): Hop {
  for (const [key, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(key, String(value));
  }
  const isForm = body instanceof URLSearchParams;
  return {
    url,
    method: body ? "POST" : "GET",
    headers: {
      "user-agent": userAgent,
      ...(body && {
        "content-type": isForm ? "application/x-www-form-urlencoded" : "application/json",
      }),
      ...Object.fromEntries(
        Object.entries(headers).map(([key, value]) => [key.toLowerCase(), value]),
      ),
    },
    body: body && (isForm ? body.toString() : JSON.stringify(body)),
  };
}

/** Moves `url` to another origin, below any path that it has. */
export function relocate(url: URL, origin: URL | undefined): URL {
  if (!origin) return url;
  const moved = new URL(origin);
  moved.pathname = origin.pathname.replace(/\/$/, "") + url.pathname;
  moved.search = url.search;
  if (!moved.username) [moved.username, moved.password] = [url.username, url.password];
  return moved;
}

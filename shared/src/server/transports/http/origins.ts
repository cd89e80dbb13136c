import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { validateHostHeader } from "@modelcontextprotocol/server";
import { isLoopback, withoutBrackets } from "../../../util/hostname.ts";
import { HttpError } from "./http-error.ts";

export interface AllowedOrigins {
  /** The host names of this server. Loopback names and IP addresses are always allowed. */
  hostnames: string[];
  origins: string[];
}

/**
 * Refuses requests from foreign web pages, including a page whose name was pointed at this server
 * (DNS rebinding). Returns the CORS headers for a page that is allowed.
 */
export function checkHostAndOrigin(
  { host = "", origin }: IncomingHttpHeaders,
  allowed: AllowedOrigins,
): Record<string, string> {
  const { ok: isNamed, hostname = "" } = validateHostHeader(host, allowed.hostnames);
  // Only a name can be rebound, so any IP address is safe.
  const isSafe = isNamed || isLoopback(hostname) || isIP(withoutBrackets(hostname)) !== 0;
  // The SDK parses the header as a URL, and so would read "evil.example@localhost" as localhost.
  if (!isSafe || /[@/\\?#]/.test(host)) {
    throw new HttpError(403, "permission_denied", "This server does not answer to that Host.", {
      hint: "Start it with --public-url set to the address that clients use.",
    });
  }
  if (origin === undefined) return {};
  if (allowed.origins.includes(origin)) {
    return {
      "access-control-allow-origin": origin,
      "access-control-expose-headers": "www-authenticate, retry-after",
      vary: "origin",
    };
  }
  // A local tool may send a loopback Origin. It gets no CORS headers, so browsers still block such pages.
  if (isLoopback(URL.parse(origin)?.hostname ?? "") && isLoopback(hostname)) return {};
  throw new HttpError(403, "permission_denied", "Pages of that Origin may not call this server.", {
    hint: "Start it with --allow-origin for that origin.",
  });
}

import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { isLoopback, withoutBrackets } from "../../../util/hostname.ts";
import { Refusal } from "./http-error.ts";

export interface Welcome {
  /** The names under which this server is reached, beside loopback and plain addresses. */
  hostnames: string[];
  origins: string[];
}

/**
 * Keeps out web pages, also those whose name has been pointed at this server (DNS rebinding).
 * Returns the CORS headers for a page that is welcome.
 */
export function checkHostAndOrigin(
  { host = "", origin }: IncomingHttpHeaders,
  welcome: Welcome,
): Record<string, string> {
  // An address cannot be rebound, so only names need to be known.
  const name = /[@/\\?#]/.test(host) ? "" : hostnameOf(`http://${host}`);
  if (!(isLoopback(name) || isIP(withoutBrackets(name)) || welcome.hostnames.includes(name))) {
    throw new Refusal(403, "permission_denied", "This server does not answer to that Host.", {
      hint: "Start it with --public-url set to the address that clients use.",
    });
  }
  if (origin === undefined) return {};
  if (welcome.origins.includes(origin)) {
    return {
      "access-control-allow-origin": origin,
      "access-control-expose-headers": "www-authenticate, retry-after",
      vary: "origin",
    };
  }
  // Without CORS headers, a browser still lets no such page send a request.
  if (isLoopback(hostnameOf(origin)) && isLoopback(name)) return {};
  throw new Refusal(403, "permission_denied", "Pages of that Origin may not call this server.", {
    hint: "Start it with --allow-origin for that origin.",
  });
}

function hostnameOf(url: string): string {
  return URL.parse(url)?.hostname ?? "";
}

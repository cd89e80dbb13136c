// These functions take a hostname as `URL.hostname` gives it, with brackets around an IPv6 address.
import { isIPv4 } from "node:net";

/**
 * Tells whether a hostname always means this machine. It makes no DNS lookup.
 *
 * @example
 * isLoopback(new URL("http://[::1]:8080").hostname); // true
 */
export function isLoopback(hostname: string): boolean {
  return (
    ["localhost", "[::1]"].includes(hostname.toLowerCase()) ||
    (isIPv4(hostname) && hostname.startsWith("127."))
  );
}

/**
 * Returns the hostname in the form that `node:net` and `node:dns` expect.
 *
 * @example
 * withoutBrackets("[::1]"); // "::1"
 */
export function withoutBrackets(hostname: string): string {
  return hostname.replace(/^\[|\]$/g, "");
}

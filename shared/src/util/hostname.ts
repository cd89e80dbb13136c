// A `hostname` is as a URL spells it, with brackets around IPv6.
import { isIPv4 } from "node:net";

export function isLoopback(hostname: string): boolean {
  return (
    ["localhost", "[::1]"].includes(hostname.toLowerCase()) ||
    (isIPv4(hostname) && hostname.startsWith("127."))
  );
}

export function withoutBrackets(hostname: string): string {
  return hostname.replace(/^\[|\]$/g, "");
}

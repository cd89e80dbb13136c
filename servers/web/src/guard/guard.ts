import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { systemCodeOf, ToolError } from "@org/mcp-shared";
import type { AddressGuard } from "@org/mcp-shared/http";
import ipaddr from "ipaddr.js";
import { classifyAddress, isInRange, parseAddress } from "./addresses.ts";
import { AllowList, normalizedHost } from "./allow-list.ts";

/** Some proxies and VPNs answer every lookup with an address from this range. */
const FAKE_IP_RANGE = "198.18.0.0/15";

type Resolver = (hostname: string) => Promise<LookupAddress[]>;

/**
 * Creates the guard against server-side request forgery. It allows public addresses and whatever
 * `allowHost` names. When `offline` is set, it allows only the latter.
 */
export function createGuard(
  { allowHost, offline }: { allowHost: readonly string[]; offline: boolean },
  resolve: Resolver = (hostname) => lookup(hostname, { all: true }),
): AddressGuard {
  const allowed = new AllowList(allowHost);
  return async (url) => {
    const host = normalizedHost(url);
    const port = effectivePort(url);
    const family = isIP(host);
    const isAllowListed = family
      ? allowed.hasAddress(parseAddress(host), port)
      : allowed.hasName(host, port);
    if (offline && !isAllowListed) throw offlineError(url);

    const addresses = family ? [{ address: host, family }] : await resolveAddresses(url, resolve);
    if (isAllowListed) return addresses;
    // One bad address refuses the whole host, because a proxy may pick any of the addresses.
    for (const { address } of addresses) {
      const parsed = parseAddress(address);
      const kind = classifyAddress(parsed);
      if (kind && !allowed.hasAddress(parsed, port)) throw blockedAddressError(url, address, kind);
    }
    return addresses;
  };
}

async function resolveAddresses(url: URL, resolve: Resolver): Promise<LookupAddress[]> {
  const addresses = await resolve(url.hostname).catch((error: unknown) => {
    if (systemCodeOf(error) === "ENOTFOUND") return [];
    throw error;
  });
  if (addresses.length > 0) return addresses;
  throw new ToolError("upstream_unavailable", `No address was found for ${url.hostname}.`, {
    hint: "Check the spelling of the host name, and that this machine is online.",
  });
}

function effectivePort(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

function allowHostFlag(url: URL): string {
  return `--allow-host ${url.hostname}:${effectivePort(url)}`;
}

function offlineError(url: URL): ToolError {
  const message = `The server runs with --offline, so ${url.host} was not contacted.`;
  return new ToolError("permission_denied", message, {
    hint: `Ask the user to remove --offline, or to add ${allowHostFlag(url)}`,
  });
}

function blockedAddressError(url: URL, address: string, kind: string): ToolError {
  const isLiteral = address === normalizedHost(url);
  const isFake = !isLiteral && isInRange(parseAddress(address), ipaddr.parseCIDR(FAKE_IP_RANGE));
  const subject = isLiteral ? `${address} is` : `${url.hostname} resolves to ${address},`;
  return new ToolError("permission_denied", `${subject} a ${kind} address, which is not fetched.`, {
    hint: isFake
      ? `If a proxy or VPN hands out such addresses, ask the user to add --allow-host ${FAKE_IP_RANGE}`
      : `If the user wants it read, ask them to add ${allowHostFlag(url)}`,
  });
}

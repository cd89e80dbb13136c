import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { type Address, isInRange, parseAddress, type Range } from "./addresses.ts";

/** Allows a host name or a range of addresses, on one port or on all ports. */
interface Rule {
  name?: string;
  range?: Range;
  port?: number | undefined;
}

const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[\p{L}\p{N}_.-]+)(?::(\d{1,5}))?$/iu;
const MAX_PORT = 65_535;

/** The hosts, addresses and ranges that the user allowed with `--allow-host`. */
export class AllowList {
  readonly #rules: Rule[];

  constructor(settings: readonly string[]) {
    this.#rules = settings.flatMap((setting) => parseRule(setting) ?? []);
  }

  hasName(name: string, port: number): boolean {
    return this.#rulesFor(port).some((rule) => rule.name === name);
  }

  hasAddress(address: Address, port: number): boolean {
    return this.#rulesFor(port).some(({ range }) => range && isInRange(address, range));
  }

  #rulesFor(port: number): Rule[] {
    return this.#rules.filter((rule) => (rule.port ?? port) === port);
  }
}

/** Parses `HOST`, `HOST:PORT` or a CIDR range. Returns nothing for any other text. */
export function parseRule(setting: string): Rule | undefined {
  if (setting.includes("/")) {
    // ipaddr.js alone would read "10/8" as 0.0.0.10/8.
    const isRange = isIP(setting.replace(/\/\d+$/, "")) && ipaddr.isValidCIDR(setting);
    return isRange ? { range: ipaddr.parseCIDR(setting) } : undefined;
  }
  const [, rawHost, digits] =
    HOST_AND_PORT.exec(isIP(setting) === 6 ? `[${setting}]` : setting) ?? [];
  const port = digits === undefined ? undefined : Number(digits);
  if (!rawHost || !URL.canParse(`http://${rawHost}`) || (port ?? 0) > MAX_PORT) return undefined;
  const host = normalizedHost(new URL(`http://${rawHost}`));
  if (!isIP(host)) return { name: host, port };
  const address = parseAddress(host);
  return { range: [address, address.toByteArray().length * 8], port };
}

/**
 * Returns the host without brackets or a final dot. `URL` has already normalised any IP address.
 */
export function normalizedHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}

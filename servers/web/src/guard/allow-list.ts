import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { type Address, isInRange, parseAddress, type Range } from "./addresses.ts";

/** A name or a range of addresses, on one port or on all. */
interface Rule {
  name?: string;
  range?: Range;
  port?: number | undefined;
}

const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[\p{L}\p{N}_.-]+)(?::(\d{1,5}))?$/iu;
const MAX_PORT = 65_535;

/** What the `--allow-host` settings name. */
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

/** Reads `HOST`, `HOST:PORT` or a CIDR range, and gives nothing for anything else. */
export function parseRule(setting: string): Rule | undefined {
  if (setting.includes("/")) {
    // ipaddr.js alone would read "10/8" as 0.0.0.10/8.
    const isRange = isIP(setting.replace(/\/\d+$/, "")) && ipaddr.isValidCIDR(setting);
    return isRange ? { range: ipaddr.parseCIDR(setting) } : undefined;
  }
  const [, written, digits] =
    HOST_AND_PORT.exec(isIP(setting) === 6 ? `[${setting}]` : setting) ?? [];
  const port = digits === undefined ? undefined : Number(digits);
  if (!written || !URL.canParse(`http://${written}`) || (port ?? 0) > MAX_PORT) return undefined;
  const host = hostOf(new URL(`http://${written}`));
  if (!isIP(host)) return { name: host, port };
  const address = parseAddress(host);
  return { range: [address, address.toByteArray().length * 8], port };
}

/** The bare name or address. `URL` has by now turned each spelling of an address into one. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}

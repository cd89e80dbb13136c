import ipaddr from "ipaddr.js";

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Range = [Address, number];

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** Azure's internal platform services are at an address that looks public. */
const AZURE_PLATFORM = ipaddr.parseCIDR("168.63.129.16/32");

const RANGE_NAMES: Record<string, string> = {
  loopback: "loopback",
  private: "private",
  uniqueLocal: "private",
  carrierGradeNat: "private",
  linkLocal: "link-local",
};

/** Parses an IP address without its zone id. An IPv4-mapped IPv6 address becomes plain IPv4. */
export function parseAddress(text: string): Address {
  return ipaddr.process(text.replace(/%.*/, ""));
}

export function isInRange(address: Address, [base, bits]: Range): boolean {
  return address.kind() === base.kind() && address.match(base, bits);
}

/**
 * Returns the kind of a non-public address, such as "loopback". Returns nothing for a public one.
 */
export function classifyAddress(address: Address): string | undefined {
  // An IPv6-only network reaches all IPv4 sites through NAT64, so the embedded address decides.
  if (isInRange(address, NAT64)) {
    return classifyAddress(ipaddr.fromByteArray(address.toByteArray().slice(-4)));
  }
  const range = address.range();
  if (range !== "unicast") return RANGE_NAMES[range] ?? "reserved";
  const isPublic =
    address.kind() === "ipv4"
      ? !isInRange(address, AZURE_PLATFORM)
      : isInRange(address, GLOBAL_IPV6);
  return isPublic ? undefined : "reserved";
}

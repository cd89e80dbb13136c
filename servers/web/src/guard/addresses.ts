import ipaddr from "ipaddr.js";

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Range = [Address, number];

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** Azure's platform services sit at an address that looks public. */
const AZURE_PLATFORM = ipaddr.parseCIDR("168.63.129.16/32");

const KIND_NAMES: Record<string, string> = {
  loopback: "loopback",
  private: "private",
  uniqueLocal: "private",
  carrierGradeNat: "private",
  linkLocal: "link-local",
};

/** An IPv4-mapped address becomes the IPv4 address that it is. */
export function parseAddress(text: string): Address {
  return ipaddr.process(text.replace(/%.*/, ""));
}

export function isInRange(address: Address, [base, bits]: Range): boolean {
  return address.kind() === base.kind() && address.match(base, bits);
}

/** A word for an address that is not on the public internet, and nothing for one that is. */
export function specialKindOf(address: Address): string | undefined {
  // An IPv6-only network reaches every IPv4 site this way, so the address inside decides.
  if (isInRange(address, NAT64)) {
    return specialKindOf(ipaddr.fromByteArray(address.toByteArray().slice(-4)));
  }
  const range = address.range();
  if (range !== "unicast") return KIND_NAMES[range] ?? "reserved";
  const isPublic =
    address.kind() === "ipv4"
      ? !isInRange(address, AZURE_PLATFORM)
      : isInRange(address, GLOBAL_IPV6);
  return isPublic ? undefined : "reserved";
}

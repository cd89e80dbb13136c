import { isIP } from "node:net";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parseRule } from "./allow-list.ts";
import { createGuard } from "./guard.ts";

const SEEDED = { seed: 9309, numRuns: 200 };
const SPECIAL_RANGES = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12
  192.0.0.0/24 192.0.2.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3
  168.63.129.16/32`
  .split(/\s+/)
  .map((range) => {
    const [base, bits] = range.split("/");
    const min = base.split(".").reduce((sum, part) => sum * 256 + Number(part), 0);
    return { min, max: min + 2 ** (32 - Number(bits)) - 1 };
  });
const specialAddress = fc.oneof(...SPECIAL_RANGES.map((range) => fc.integer(range)));
const publicAddress = fc.integer({ min: 11 * 2 ** 24, max: 100 * 2 ** 24 - 1 });

const octets = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
const dotted = (value) => octets(value).join(".");
const hextets = (value) => `${(value >>> 16).toString(16)}:${(value & 0xffff).toString(16)}`;
const spellings = (value) => [
  dotted(value),
  `${dotted(value)}.`,
  String(value),
  `0x${value.toString(16)}`,
  `${value >>> 24}.${value & 0xffffff}`,
  octets(value)
    .map((octet) => `0${octet.toString(8)}`)
    .join("."),
  dotted(value).replace(/\d/g, (digit) => `%3${digit}`),
  dotted(value).replace(/\d/g, (digit) => String.fromCodePoint(0xff10 + Number(digit))),
  `example.com@${dotted(value)}`,
  `[::ffff:${dotted(value)}]`,
  `[64:ff9b::${hextets(value)}]`,
];
const tunnels = (value) =>
  ["::@", "::ffff:0:@", "64:ff9b:1::@", "2002:@::1", "2001:0:@::1"].map(
    (form) => `[${form.replace("@", hextets(value))}]`,
  );

/** Tests the guard as a pure function, with no socket and no DNS lookup. */
function guardWith({ allowHost = [], offline = false, answers = [] }) {
  const resolve = vi.fn(async () => answers.map((address) => ({ address, family: isIP(address) })));
  const guard = createGuard({ allowHost, offline }, resolve);
  const verdict = (host) =>
    guard(new URL(`http://${host}/`)).then(
      () => "allowed",
      ({ code }) => code,
    );
  return { guard, verdict, resolve };
}

test("refuses a special address in every spelling and tunnel", async () => {
  const { verdict } = guardWith({});
  const property = fc.asyncProperty(specialAddress, async (value) => {
    for (const host of [...spellings(value), ...tunnels(value)]) {
      expect(await verdict(host), host).toBe("permission_denied");
    }
  });
  await fc.assert(property, SEEDED);
});

test("allows a public address in every spelling", async () => {
  const { verdict } = guardWith({});
  const property = fc.asyncProperty(publicAddress, async (value) => {
    for (const host of spellings(value)) expect(await verdict(host), host).toBe("allowed");
  });
  await fc.assert(property, SEEDED);
  expect(await verdict("[2606:4700::1111]")).toBe("allowed");
});

test("refuses a name if any one of its addresses is special", async () => {
  const special = fc.oneof(
    specialAddress.map(dotted),
    specialAddress.map((value) => `::ffff:${dotted(value)}`),
    fc.constantFrom("::", "::1", "fe80::1%eth0", "fd00::2", "fec0::1", "ff02::1", "2001:db8::1"),
  );
  const property = fc.asyncProperty(fc.array(publicAddress), special, async (good, bad) => {
    const { verdict } = guardWith({ answers: [...good.map(dotted), bad] });
    expect(await verdict("site.test")).toBe("permission_denied");
  });
  await fc.assert(property, SEEDED);
});

test("hands over the addresses that it checked, and checks anew each time", async () => {
  const answers = ["11.0.0.1"];
  const { guard, verdict } = guardWith({ answers });
  expect(await guard(new URL("https://site.test"))).toEqual([{ address: "11.0.0.1", family: 4 }]);
  answers[0] = "10.0.0.1";
  expect(await verdict("site.test")).toBe("permission_denied");
  answers.pop();
  expect(await verdict("site.test")).toBe("upstream_unavailable");
});

test("the setting that a refusal names allows that host and port alone", async () => {
  const property = fc.asyncProperty(specialAddress, fc.boolean(), async (value, offline) => {
    const settings = { offline, answers: [dotted(value)] };
    for (const host of [...spellings(value), ...tunnels(value), "Wiki.test."]) {
      const { guard } = guardWith(settings);
      const { hint } = await guard(new URL(`http://${host}:81`)).catch((error) => error);
      const [, setting] = /--allow-host (\S+)$/.exec(hint);
      const { verdict } = guardWith({ ...settings, allowHost: [setting] });
      expect(await verdict(`${host}:81`), setting).toBe("allowed");
      if (setting.includes("/")) expect(setting).toBe("198.18.0.0/15");
      else expect(await verdict(`${host}:82`), setting).toBe("permission_denied");
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: 50 });
});

test.for([
  ["10.0.0.0/8", "10.9.9.9:8080", "allowed"],
  ["10.0.0.0/8", "wiki.test", "allowed"],
  ["10.0.0.0/24", "10.0.1.0", "permission_denied"],
  ["fd00::/8", "[fd12::1]", "allowed"],
  ["::1", "[0::1]:3000", "allowed"],
  ["WIKI.test:80", "wiki.test", "allowed"],
  ["wiki.test", "other.wiki.test", "permission_denied"],
  ["wiki.test", "10.0.0.5", "permission_denied"],
])("--allow-host %s and %s: %s", async ([setting, host, expected]) => {
  const { verdict } = guardWith({ allowHost: [setting], answers: ["10.0.0.5"] });
  expect(await verdict(host)).toBe(expected);
});

test("names the range that a fake-IP proxy hands out", async () => {
  const { guard } = guardWith({ answers: ["198.18.0.7"] });
  await expect(guard(new URL("https://site.test"))).rejects.toMatchObject({
    hint: expect.stringContaining("--allow-host 198.18.0.0/15"),
  });
});

test("offline, refuses what is not named before any lookup", async () => {
  const { verdict, resolve } = guardWith({ offline: true, allowHost: ["10.0.0.0/8"] });
  expect(await verdict("site.test")).toBe("permission_denied");
  expect(await verdict("11.0.0.1")).toBe("permission_denied");
  expect(await verdict("10.0.0.1")).toBe("allowed");
  expect(resolve).not.toHaveBeenCalled();
});

test("takes no setting that it would have to guess at", () => {
  const bad = ["", "*", "10/8", "10.0.0.0/33", "http://a.test", "a.test:70000", "a b", "me@a.test"];
  expect(bad.filter(parseRule)).toEqual([]);
});

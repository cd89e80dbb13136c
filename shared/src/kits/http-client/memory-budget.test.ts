import { once, setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { serveLoopback } from "../../testing/index.ts";
import { Secrets } from "../../util/secrets.ts";
import { HttpClient } from "./index.ts";
import { MemoryBudget } from "./memory-budget.ts";

const KIB = 1024;
const MIB = 1024 * KIB;
const { signal } = new AbortController();
setMaxListeners(0, signal);
const options = { providerUrl: [], offline: false };
const requester = (policy) =>
  new HttpClient({ name: "test", version: "1", secrets: new Secrets(), options }).provider(
    "api",
    policy,
  );

test("any downloads all finish, and together never hold much more than the limit", async () => {
  const downloads = fc.array(fc.record({ chunks: fc.nat(40), cancelAt: fc.nat(80) }), {
    maxLength: 30,
  });
  await fc.assert(
    fc.asyncProperty(downloads, async (downloads) => {
      const budget = new MemoryBudget(MIB);
      let held = 0;
      let peak = 0;
      const download = async ({ chunks, cancelAt }) => {
        const controller = new AbortController();
        const lease = budget.lease(controller.signal);
        const count = Math.min(chunks, cancelAt);
        for (let chunk = 0; chunk < count; chunk += 1) {
          held += 64 * KIB;
          peak = Math.max(peak, held);
          await lease.grow(64 * KIB);
        }
        held -= count * 64 * KIB;
        controller.abort();
      };
      await Promise.all(downloads.map(download));
      // One download may overdraw, and each has its free bytes and one chunk in hand.
      expect(peak).toBeLessThanOrEqual(MIB + 40 * 64 * KIB + downloads.length * 192 * KIB);
    }),
    { seed: 15 },
  );
});

test("large replies wait for the readers before them, small ones do not, and no wait counts as a timeout", async () => {
  const large = Buffer.alloc(10 * MIB);
  const { origin } = await serveLoopback(({ url }) => ({
    body: url.pathname === "/small" ? "hi" : large,
  }));
  const api = requester({ timeoutSeconds: 3, retries: 0 });
  const gate = new AbortController();
  const opened = once(gate.signal, "abort");
  let readers = 0;
  const read = async ({ bytes }) => {
    readers += 1;
    await opened;
    return bytes.length;
  };
  const all = Array.from({ length: 8 }, (_, index) =>
    api.request(`${origin}/${index}`, { signal }, read),
  );
  await sleep(3500);
  expect(await api.request(`${origin}/small`, { signal }, (reply) => reply.text())).toBe("hi");
  expect(readers).toBeLessThanOrEqual(2);
  gate.abort();
  expect(await Promise.all(all)).toEqual(Array(8).fill(large.length));
});

test("a paused reply is whole, although its host has closed the connection meanwhile", async () => {
  const { origin } = await serveLoopback(({ url }, response) => {
    const { socket } = response;
    response.end(Buffer.alloc(Number(url.pathname.slice(1))), () => socket.end());
  });
  const api = requester({ retries: 0, maxBytes: 32 * MIB });
  const get = (size, read) => api.request(`${origin}/${size}`, { signal }, read);
  const sizes = Array.from({ length: 24 }, (_, index) => (136 + index * 20) * KIB);
  // The first reader holds all the room for a while, so the others are paused near their ends.
  const { paused } = await get(20 * MIB, async () => {
    const paused = Promise.all(sizes.map((size) => get(size, ({ bytes }) => bytes.length)));
    await Promise.race([paused, sleep(1000)]);
    return { paused };
  });
  expect(await paused).toEqual(sizes);
});

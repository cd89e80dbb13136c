import { expect, test } from "vitest";
import { serveLoopback } from "../../testing/index.ts";
import { Secrets } from "../../util/secrets.ts";
import { HttpClient } from "./index.ts";

test("a refusal opens the circuit of that provider only, drops its queue, and keeps its cache in use", async () => {
  const server = await serveLoopback(({ url }) => ({
    status: url.pathname === "/busy" ? 429 : 200,
    json: 1,
  }));
  const options = { providerUrl: [], offline: false };
  const http = new HttpClient({ name: "test", version: "1", secrets: new Secrets(), options });
  const get = (provider, path) =>
    http
      .provider(provider, { coolDownSeconds: 60, cacheSeconds: 60, intervalMs: 1000 })
      .request(server.origin + path, { signal: new AbortController().signal }, (reply) =>
        reply.assertOk(),
      )
      .then(
        () => "answered",
        ({ message }) => message,
      );

  await get("a", "/known");
  const [, queued] = await Promise.all([get("a", "/busy"), get("a", "/queued")]);
  expect(queued).toMatch(/rate limited\. It is left alone for another \d+ s/);
  expect([await get("a", "/known"), await get("b", "/other")]).toEqual(["answered", "answered"]);
  expect(server.requests.map(({ url }) => url.pathname)).toEqual(["/known", "/busy", "/other"]);
});

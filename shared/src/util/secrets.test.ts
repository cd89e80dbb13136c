import fc from "fast-check";
import { expect, test } from "vitest";
import { startFixture } from "../testing/fixtures/start.fixture.ts";
import { Secrets } from "./secrets.ts";

const KEY = "sk-0123456789/abcdef";

test("a secret reaches no error, log or setting, and the user's data is left alone", async () => {
  const host = await startFixture({
    args: [
      "postgres://app:p#ss@w/rd@db.example/shop",
      "--max-output",
      "500",
      "--log-level",
      "debug",
    ],
    env: { FIXTURE_API_KEY: KEY },
  });
  const text = `${KEY} ${encodeURIComponent(KEY)} p#ss@w/rd`;
  const seen = [
    await host.fail("throw", { text }),
    await host.fail("throw", { text, bug: true }),
    await host.read("config://server"),
    await host.read(`nope://${KEY}`).catch(({ message, data }) => [message, data]),
    await host.call(KEY).catch(({ message, data }) => [message, data]),
  ];
  // Wherever the cut falls, it must not leave the start of the key behind.
  for (let padding = 190; padding < 260; padding += 7) {
    seen.push(await host.fail("throw", { text: `${"x".repeat(padding)}${KEY}${"y".repeat(500)}` }));
    expect(seen.at(-1).text.length).toBeLessThanOrEqual(500);
  }
  await expect.poll(() => host.stderr).toContain("TypeError: [redacted]");
  expect(JSON.stringify(seen) + host.stderr).not.toMatch(/sk-0|p#ss|w\/rd/);
  expect((await host.call("echo", { text })).data.text).toBe(text);
});

test.for([
  ["http://bob:pw1@host/x", "http://bob:[redacted]@host/x"],
  ["redis://:p:w@host", "redis://:[redacted]@host"],
  ["Authorization: Bearer abc.def-ghi_jkl", "Authorization: Bearer [redacted]"],
  ["https://h/q?symbol=A&apikey=XYZ&x=1", "https://h/q?symbol=A&apikey=[redacted]&x=1"],
  [
    '{"a":"http://u:p@h","b":"http://h:x/y z@w"}',
    '{"a":"http://u:[redacted]@h","b":"http://h:x/y z@w"}',
  ],
  ['postgres://a"b:pw@h', 'postgres://a"b:[redacted]@h'],
  ["http://host:8080/@user", "http://host:8080/@user"],
  ["http://[::1]:8080/a@b", "http://[::1]:8080/a@b"],
])("%s is shown as %s", ([text, shown]) => {
  expect(new Secrets().redact(text)).toBe(shown);
});

test.for(["bob@corp:hunter2", "bob:my hunter2", "bob:2024/hunter2", 'bob:"hunter2'])(
  "the password of %s in a setting is learned",
  (login) => {
    const secrets = new Secrets();
    const source = `main=postgres://${login}@localhost/x`;
    secrets.addUrlPasswords(source);
    expect(secrets.redact(`${source} failed`)).toMatch(/:\[redacted\]@localhost\/x failed$/);
    expect(secrets.redact(source)).not.toContain("hunter2");
  },
);

test("a cut result does not repeat a password from its arguments", async () => {
  const page = await (await startFixture()).call("numbers", {
    total: 30_000,
    note: "http://u:hunter2@host/",
  });
  expect(page.data.notice).toContain('changed: {"offset":');
  expect(JSON.stringify(page)).not.toContain("hunter2");
});

test("an error that nothing catches is logged without secrets, and ends the server", async () => {
  const host = await startFixture({ env: { FIXTURE_API_KEY: KEY } });
  await host.call("crash", { text: KEY });
  await expect.poll(() => host.stderr).toContain("Error: [redacted]");
  await expect.poll(() => host.pid).toBeNull();
  expect(host.stderr).not.toContain(KEY);
});

test("a short secret is masked in errors but cannot falsify a reply", () => {
  const secrets = new Secrets();
  secrets.add("123");
  expect([secrets.redact("pin 123"), secrets.redactReply('{"price":123.5}')]).toEqual([
    "pin [redacted]",
    '{"price":123.5}',
  ]);
});

test("any secret is masked in any surroundings", () => {
  fc.assert(
    fc.property(fc.string({ minLength: 12 }), fc.string(), fc.string(), (secret, before, after) => {
      const secrets = new Secrets();
      secrets.add(secret);
      expect(secrets.redact(before + secret + after)).not.toContain(secret);
      expect(secrets.redactReply(before + secret + after)).not.toContain(secret);
    }),
    { seed: 20260101, numRuns: 1000 },
  );
});

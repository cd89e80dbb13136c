import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAddress } from "./address.ts";

test("reads any password, percent-encoded or as pasted", () => {
  const password = fc
    .string({ unit: fc.constantFrom(..."ab#@/:?&= +,é"), minLength: 1 })
    .map((text) => `p${text}`);
  fc.assert(
    fc.property(password, fc.constantFrom(encodeURIComponent, String), (password, spell) => {
      // Pasted, "a@b?c=d" cannot be told from a password, a host and a setting.
      fc.pre(spell !== String || !/@.*\?.*=/.test(password));
      expect(parseAddress(`mysql://app:${spell(password)}@db.test:3307/shop`, {})).toMatchObject({
        ...{ user: "app", password, host: "db.test", port: 3307, database: "shop" },
      });
    }),
    { seed: 20260101, numRuns: 1000 },
  );
});

test("takes from the environment what the URL leaves out", () => {
  const env = { PGPASSWORD: "secret", PGSSLMODE: "verify-full", PGUSER: "other" };
  expect(parseAddress("postgresql+psycopg2://app@[::1]/my%20shop", env)).toMatchObject({
    ...{ host: "::1", port: 5432, user: "app", password: "secret", database: "my shop" },
    tls: { mode: "verify-full" },
  });
  expect(parseAddress("postgres:///shop?host=/run/postgresql&user=a@b", {})).toMatchObject({
    host: "/run/postgresql",
    user: "a@b",
  });
});

test("refuses a slip that would weaken TLS, and what is no address", () => {
  for (const rest of [
    "h/d?sslmode=verify",
    "h/d?sslmod=require",
    "h/d?useSSL=true",
    "h:99999/d",
    "h:x/d",
    "a,b/d",
  ]) {
    expect(() => parseAddress(`mysql://${rest}`, {}), rest).toThrow(
      expect.objectContaining({ code: "invalid_arguments" }),
    );
  }
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { Masker } from "./masker.ts";

const SECRET = "s3cr3t-Value_99";
const masked = (message, env = {}, words = []) =>
  JSON.stringify(new Masker(env, words).message(message));

test.for([
  { password: SECRET },
  { arguments: { apiKey: [SECRET] } },
  { headers: { "X-Api-Key": SECRET, Cookie: `id=${SECRET}` } },
  { credentials: { user: "u", code: SECRET } },
  { properties: { client_secret: SECRET } },
  { access_token: SECRET, text: `It was ${SECRET}.` },
  { text: `curl -H "Authorization: Bearer ${SECRET}"` },
  { text: `authorization: Basic ${SECRET}` },
  { text: `postgres://app:${SECRET}@db/shop` },
  { text: `https://example.com/?key=${SECRET}` },
  { text: `A=1\nSTRIPE_SECRET_KEY=${SECRET}\n` },
  { text: JSON.stringify({ password: `two "words" ${SECRET}` }) },
  { text: JSON.stringify(JSON.stringify({ token: SECRET })) },
  { text: `-----BEGIN RSA PRIVATE KEY-----\n${SECRET.replace("-", "")}\n-----END` },
  { env: { OPENAI_KEY: SECRET } },
  { headers: [{ name: "X-Api-Key", value: SECRET }] },
  { [`postgres://app:${SECRET}@db/shop`]: "up" },
  { text: `run with GITHUB_PAT=${SECRET}` },
  { text: `SECRET_KEY_BASE=${SECRET}` },
  { text: `> Authorization: Token ${SECRET}` },
  { text: `> Cookie: theme=dark; sid=${SECRET}` },
  { text: `db:\n  password: two words&${SECRET}` },
  { text: `password                = ${SECRET}` },
  { text: `Server=db;Pwd=${SECRET};` },
  { text: `<password>${SECRET}</password>` },
  { text: `mysql --password ${SECRET}` },
  { text: `https://ghp_0123456789${SECRET}@git.test/a` },
  { text: `-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\n${SECRET}\n-----END` },
  { text: `-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n${SECRET}\n-----END` },
])("masks %j", (message) => {
  expect(masked(message)).not.toContain("Value_99");
});

test.for([
  [{ GITHUB_TOKEN: SECRET }, []],
  [{ OPENAI_KEY: SECRET }, []],
  [{ PGPASSWORD: SECRET }, []],
  [{ DATABASE_URL: `mysql://root:${SECRET}@db/x` }, []],
  [{}, ["--stripe-key", SECRET]],
  [{}, [`--key=${SECRET}`]],
  [{}, ["-e", `OPENAI_KEY=${SECRET}`]],
  [{}, ["--api-key", SECRET]],
  [{}, [`--token=${SECRET}`]],
  [{}, ["--header", `Authorization: Bearer ${SECRET}`]],
])("masks the secret of %j %j wherever it turns up", ([env, words]) => {
  expect(masked({ [SECRET]: `a${SECRET}z` }, env, words)).toBe('{"[redacted]":"a[redacted]z"}');
});

test("leaves alone what only looks like a secret", () => {
  const env = {
    PWD: "/home/ann",
    USE_TOKEN: "true",
    PROXY: "http://a:p@proxy",
    MAX_TOKENS: "4096",
  };
  const message = {
    method: "prompts/get",
    _meta: { progressToken: 7 },
    arguments: { maxTokens: 4096, primaryKey: "id", nextPageToken: "p2", path: "/home/ann true" },
    inputSchema: {
      properties: { password: { type: "string" } },
      $defs: { Token: { type: "object" } },
    },
    rows: [
      { customer_key: 7, COLUMN_KEY: "PRI" },
      { name: "city", value: "Oslo" },
    ],
  };
  expect(new Masker(env, []).message(message)).toBe(message);
});

test("any value of a secret variable is masked, also inside JSON text", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 30 }), (ending) => {
      const secret = `Zq9#${ending}`;
      const message = { plain: `<${secret}>`, nested: JSON.stringify([secret]) };
      expect(masked(message, { MY_SECRET: secret })).not.toContain("Zq9#");
    }),
    { seed: 1 },
  );
});

test("a secret's label is not masked in later messages", () => {
  const masker = new Masker({}, []);
  masker.message({ credentials: { type: "password" } });
  expect(masker.text("Wrong password.")).toBe("Wrong password.");
});

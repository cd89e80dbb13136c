import { closeSync, openSync, renameSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { launch, tempFolder } from "@org/mcp-shared/testing";
import { expect, onTestFinished, test } from "vitest";

const ROWS = 60_000;
/** The two versions have the same size. One pass over each would infer other types and names. */
const VERSIONS = [`id,a\n${"1000,11\n".repeat(ROWS)}`, `id,b\n${"2000,xy\n".repeat(ROWS)}`];
const SUMMARY = { sql: "SELECT *, count(*) FROM data GROUP BY 1, 2" };

/** Starts a server on a file that `write` keeps changing from one version to the other. */
async function openChanging(write) {
  const path = join(tempFolder({ "data.csv": VERSIONS[0] }), "data.csv");
  const host = await launch("db", { args: [path] });
  let turn = 0;
  const timer = setInterval(() => write(path, VERSIONS[++turn % 2]), 3);
  onTestFinished(() => clearInterval(timer));
  return { host, stop: () => clearInterval(timer) };
}

async function expectOneVersion(host) {
  const { columns, rows } = (await host.call("query", SUMMARY)).data;
  expect([
    ["a", [[1000, 11, ROWS]]],
    ["b", [[2000, "xy", ROWS]]],
  ]).toContainEqual([columns[1].name, rows]);
}

test("a file that is replaced while it loads is read in one version", async () => {
  const { host } = await openChanging((path, text) => {
    writeFileSync(`${path}.new`, text);
    renameSync(`${path}.new`, path);
  });
  for (let round = 0; round < 5; round += 1) await expectOneVersion(host);
});

test("a file that is overwritten while it loads is refused until it is still", async () => {
  const { host, stop } = await openChanging((path, text) => {
    const descriptor = openSync(path, "r+");
    writeSync(descriptor, text);
    closeSync(descriptor);
  });
  expect(await host.fail("query", SUMMARY)).toMatchObject({
    code: "conflict",
    message: expect.stringContaining("kept changing"),
    retryable: true,
  });
  stop();
  await expectOneVersion(host);
});

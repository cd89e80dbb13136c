import { existsSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { childrenOf, createDatabase, ENDLESS, processes } from "../../testing/database.fixture.ts";

const KILLS = 100;
const PARALLEL_RUNS = 2;
const CHECK = "SELECT count(*), sum(balance), (SELECT * FROM pragma_integrity_check) FROM accounts";
/** This script outgrows the page cache, so the file is half-written when the process is killed. */
const HALF_A_TRANSFER = `
  UPDATE accounts SET balance = balance - 1;
  INSERT INTO padding VALUES (zeroblob(17000000));
  ${ENDLESS} SELECT count(*) FROM c`;

async function killWriters(kills) {
  const path = createDatabase(`CREATE TABLE padding (bytes);
    CREATE TABLE accounts AS ${ENDLESS} SELECT x AS id, 10 AS balance FROM c LIMIT 1000`);
  const { size } = statSync(path);
  const start = () => launch("db", { args: [path, "--write"] });
  const expectIntact = async (host) =>
    expect((await host.call("query", { sql: CHECK })).data.rows).toEqual([[1000, 10_000, "ok"]]);

  const killed = [];
  let host = await start();
  await expectIntact(host);
  for (let round = 0; round < kills; round += 1) {
    const children = childrenOf(host);
    const call = host.call("execute", { sql: HALF_A_TRANSFER }).catch(String);
    while (statSync(path).size === size) await sleep(2);
    expect(existsSync(`${path}-journal`)).toBe(true);
    const killsServer = round % 4 === 3;
    for (const pid of killsServer ? [host.pid] : children) process.kill(pid, "SIGKILL");
    killed.push(...children);
    expect(await call).toMatch(/upstream_unavailable|closed/i);
    if (killsServer) host = await start();
    await expectIntact(host);
  }
  await expect.poll(() => processes().filter(({ pid }) => killed.includes(pid))).toEqual([]);
}

test(`${KILLS} kills of the server or its child in mid-write leave the file intact and readable`, {
  timeout: 300_000,
}, async () => {
  await Promise.all(
    Array.from({ length: PARALLEL_RUNS }, () => killWriters(KILLS / PARALLEL_RUNS)),
  );
});

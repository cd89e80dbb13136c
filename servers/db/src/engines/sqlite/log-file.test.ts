import { copyFileSync, existsSync } from "node:fs";
import { launch } from "@org/mcp-shared/testing";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { createDatabase, ENDLESS } from "../../testing/database.fixture.ts";

const COUNT = { sql: "SELECT count(*) FROM notes" };

async function openLogged(...args) {
  const path = createDatabase(
    "PRAGMA journal_mode = WAL; CREATE TABLE notes (body); INSERT INTO notes VALUES (1)",
  );
  const host = await launch("db", { args: [path, ...args] });
  return { path, host, hasLog: () => existsSync(`${path}-wal`) };
}

test("a backup that is restored after the application has closed stays as it is", async () => {
  const { path, host, hasLog } = await openLogged();
  copyFileSync(path, `${path}.backup`);
  const application = new Database(path).exec("INSERT INTO notes VALUES (2)");
  expect((await host.call("query", COUNT)).data.rows).toEqual([[2]]);
  application.close();
  await expect.poll(hasLog).toBe(false);
  expect((await host.call("query", COUNT)).data.rows).toEqual([[2]]);
  await expect.poll(hasLog).toBe(false);
  copyFileSync(`${path}.backup`, path);
  expect((await host.call("query", COUNT)).data.rows).toEqual([[1]]);
});

test("a log that the application still uses is left alone", async () => {
  const { path, host, hasLog } = await openLogged();
  const application = new Database(path).exec("INSERT INTO notes VALUES (2)");
  await host.call("query", COUNT);
  await host.close();
  expect(hasLog()).toBe(true);
  expect(application.prepare(COUNT.sql).pluck().get()).toBe(2);
  application.close();
  expect(hasLog()).toBe(false);
});

test.for(["SIGTERM", "SIGKILL"])("a %s right after a query leaves no log", async (signal) => {
  const { host, hasLog } = await openLogged();
  await host.call("query", COUNT);
  process.kill(host.pid, signal);
  await expect.poll(hasLog).toBe(false);
});

test("a query that is stopped leaves no log", async () => {
  const { host, hasLog } = await openLogged();
  const controller = new AbortController();
  host
    .call("query", { sql: `${ENDLESS} SELECT count(*) FROM c, notes` }, controller)
    .catch(() => {});
  await expect.poll(hasLog).toBe(true);
  controller.abort();
  await expect.poll(hasLog).toBe(false);
});

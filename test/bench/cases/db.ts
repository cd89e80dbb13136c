// The database server beside DBHub. Each case checks its answers before it reports.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import Database from "better-sqlite3";
import {
  HOW_TO_INSTALL,
  isInstalled,
  runSql,
  startInstance,
} from "../../../servers/db/src/testing/instances.fixture.ts";
import { NO_NODE_22, node22 } from "../../support/node-22.ts";
import { serverScript, startServer } from "../support/harness.ts";

const OURS = serverScript("db");
const run = promisify(execFile);

function writeEvents(root, rows) {
  const path = join(root, "events.db");
  new Database(path)
    .exec(`
      CREATE TABLE events (id INTEGER PRIMARY KEY, name TEXT, amount REAL);
      WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c LIMIT ${rows})
      INSERT INTO events SELECT x, 'event ' || x, x / 4.0 FROM c`)
    .close();
  return path;
}

/** The peaks of a process's descendants that run our code, added up, in MB. Linux only. */
function peakOfOurProcesses(parent = process.pid) {
  const read = (pid, file) => readFileSync(`/proc/${pid}/${file}`, "utf8");
  return (read(parent, `task/${parent}/children`).match(/\d+/g) ?? [])
    .filter((pid) => read(pid, "cmdline").includes(dirname(OURS)))
    .map(
      (pid) =>
        (/VmHWM:\s*(\d+)/.exec(read(pid, "status"))[1] * 1024) / 1e6 + peakOfOurProcesses(pid),
    )
    .reduce((sum, megabytes) => sum + megabytes, 0);
}

export const CASES = {
  async "Start-up and point queries, beside DBHub"(root) {
    if (!node22) return { skipped: NO_NODE_22 };
    // The workspace's SQLite driver is built for the workspace's Node, so ours gets a copy here too.
    const env = { ...process.env, PATH: dirname(node22) + delimiter + process.env.PATH };
    writeFileSync(join(root, "package.json"), '{ "type": "module" }');
    await run(
      "npm",
      ["install", "--prefix", root, "--no-audit", "@bytebase/dbhub@2.1.0", "better-sqlite3@13"],
      { cwd: root, env },
    );
    cpSync(dirname(OURS), join(root, "ours"), { recursive: true });

    const { stdout } = await run(node22, [
      ...process.execArgv,
      fileURLToPath(new URL("../support/beside-dbhub.ts", import.meta.url)),
      join(root, "ours", "main.js"),
      join(root, "node_modules", "@bytebase", "dbhub", "dist", "index.js"),
      writeEvents(root, 10_000),
    ]);
    return JSON.parse(stdout);
  },

  async "Memory of all processes, `SELECT *` on ten million rows"(root) {
    const server = await startServer(OURS, [writeEvents(root, 10_000_000)]);
    const sql = "SELECT * FROM events";
    assert.equal((await server.call("query", { sql, maxRows: 10_000 })).truncated, true);
    const { rows } = await server.call("query", { sql, offset: 9_999_999 });
    assert.deepEqual(rows, [[10_000_000, "event 10000000", 2_500_000]]);
    const value = peakOfOurProcesses();
    assert.ok(value > server.peakMegabytes());
    await server.stop();
    return { value, unit: "MB at the peak", atMost: 200 };
  },

  async "Memory, huge MySQL results"() {
    if (!isInstalled("mysql")) return { skipped: HOW_TO_INSTALL };
    const { url, stop } = await startInstance("mysql");
    try {
      await runSql(url, "SET GLOBAL max_allowed_packet = 1073741824");
      const server = await startServer(OURS, [url, "--timeout", "600"]);
      const wide = (bytes, rows) =>
        `SELECT seq, repeat('x', ${bytes}) FROM seq_1_to_${rows} LIMIT ${rows}`;
      // An offset makes the server read every row before it. Each of these results has 1 GB.
      for (const [bytes, count] of [
        [1000, 1_000_000],
        [10_000_000, 100],
        [16_700_000, 60],
      ]) {
        const { rows } = await server.call("query", { sql: wide(bytes, count), offset: count - 1 });
        assert.equal(rows[0][0], count);
      }
      await assert.rejects(server.call("query", { sql: wide(900_000_000, 1) }), /too_large/);
      const readFirstPage = async () =>
        assert.ok((await server.call("query", { sql: wide(16_700_000, 1000) })).truncated);
      const peak = (name) => ({
        name,
        value: server.peakMegabytes(),
        unit: "MB at the peak",
        atMost: 500,
      });
      await readFirstPage();
      const alone = peak("Memory, MySQL results of 1 GB and more, in rows of 1 kB to 900 MB");
      await Promise.all(Array.from({ length: 4 }, readFirstPage));
      const together = peak("Memory, four MySQL results at once, each in rows of 16.7 MB");
      await server.stop();
      return [alone, together];
    } finally {
      await stop();
    }
  },
};

// Loading and exporting a million rows.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { interleave, median, serverScript, startServer, time } from "../support/harness.ts";
import { startProbed } from "../support/probe.ts";
import { asFlatHeap, asTime } from "../support/ratios.ts";

const ROWS = 1_000_000;
const argsFor = (source, root) => [source, "--export-dir", root, "--timeout", "600"];
const NO_SHELL = { skipped: "needs the sqlite3 shell" };
const hasShell = () => !spawnSync("sqlite3", ["-version"]).error;

function writeOrders(root) {
  const twoDigits = (value) => String(value + 1).padStart(2, "0");
  const lines = Array.from({ length: ROWS }, (_, id) =>
    [
      id,
      `2025-${twoDigits(id % 12)}-${twoDigits(id % 28)}`,
      `Customer ${id % 5003}`,
      id % 7 ? "Oslo" : '"Paris, TX"',
      id % 17,
      ((id % 9973) / 7).toFixed(2),
    ].join(),
  );
  const path = join(root, "orders.csv");
  writeFileSync(path, `id,day,customer,city,quantity,price\n${lines.join("\n")}\n`);
  return path;
}

export const CASES = {
  async "Loading a CSV of a million rows, beside the `sqlite3` shell"(root) {
    if (!hasShell()) return NO_SHELL;
    const path = writeOrders(root);
    const copy = join(root, "copy.db");
    const [ours, peer] = await interleave(
      3,
      async () => {
        const server = await startServer(serverScript("db"), argsFor(path, root));
        const elapsed = await time(async () => {
          const { rows } = await server.call("query", { sql: "SELECT max(id) FROM orders" });
          assert.deepEqual(rows, [[ROWS - 1]]);
        });
        await server.stop();
        return elapsed;
      },
      () => {
        rmSync(copy, { force: true });
        return time(() => promisify(execFile)("sqlite3", [copy, `.import --csv ${path} orders`]));
      },
    );
    return { ...asTime(ours, peer), atMost: 5 };
  },

  async "Memory, exporting"(root) {
    if (!hasShell()) return NO_SHELL;
    const database = join(root, "orders.db");
    execFileSync("sqlite3", [database, `.import --csv ${writeOrders(root)} orders`]);
    const results = [];
    for (const format of ["csv", "jsonl", "xlsx"]) {
      const server = await startProbed(serverScript("db"), argsFor(database, root));
      const save = (path, rows) =>
        server.call("export_query", { sql: `SELECT * FROM orders LIMIT ${rows}`, path });
      await save(`warm-up.${format}`, 50_000);
      const heaps = [];
      const exporting = save(`all.${format}`, ROWS);
      while (!(await Promise.race([exporting, sleep(200)]))) {
        heaps.push(await server.heapMegabytes());
      }
      assert.equal((await exporting).rowCount, ROWS);
      await server.stop();
      const tenth = Math.ceil(heaps.length / 10);
      const early = median(heaps.slice(0, tenth));
      const late = median(heaps.slice(-tenth));
      results.push({
        name: `Heap in the last tenth of a million rows to .${format}, beside the first`,
        ...asFlatHeap(late, early),
      });
    }
    return results;
  },
};

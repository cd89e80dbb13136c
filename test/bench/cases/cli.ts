// What the tap costs: the filesystem server behind it, beside the same server alone.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/src/workspace/index.ts";
import { prose } from "../support/corpus.ts";
import { interleave, serverScript, startServer, time } from "../support/harness.ts";
import { asRate } from "../support/ratios.ts";

const CLI = join(ROOT, "cli", "dist", "main.js");
const ROUNDS = 31;
const BATCH = 300;

export const CASES = {
  async "Small reads through `tap`, beside direct"(root) {
    const path = join(root, "small.txt");
    const text = prose(0, 12);
    const log = `${root}.jsonl`;
    writeFileSync(path, text);
    const script = serverScript("fs");
    const args = [root, "--state-dir", `${root}-state`];
    const servers = [
      await startServer(CLI, ["tap", "--log", log, "--", process.execPath, script, ...args]),
      await startServer(script, args),
    ];
    const reads = (server) => () =>
      time(async () => {
        for (let count = 0; count < BATCH; count += 1) {
          assert.equal((await server.call("read_text_file", { path })).content, text);
        }
      });
    const [tapped, direct] = await interleave(ROUNDS, ...servers.map(reads));
    await Promise.all(servers.map((server) => server.stop()));
    // A tap that had stopped logging would be faster.
    const replies = readFileSync(log, "utf8").match(/"structuredContent"/g);
    assert.equal(replies.length, (ROUNDS + 1) * BATCH);
    return { ...asRate(BATCH, tapped, direct), atLeast: 0.6 };
  },
};

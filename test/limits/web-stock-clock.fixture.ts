import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { tempFolder } from "@org/mcp-shared/testing";

const SHIFTED_CLOCKS = `import { readFileSync } from "node:fs";
for (const clock of [Date, performance]) {
  const now = clock.now.bind(clock);
  clock.now = () => now() + Number(readFileSync(new URL("shift", import.meta.url), "utf8"));
}`;

const STRETCHED_TIMERS = `const real = setTimeout;
globalThis.setTimeout = (run, delay, ...rest) => real(run, delay >= 15_000 ? delay * 20 : delay, ...rest);`;

/** The options of a call that may take as long as its test. */
export const LONG_CALL = { timeout: 300_000 };

function preloading(folder) {
  return { NODE_OPTIONS: `--import ${pathToFileURL(join(folder, "preload.mjs"))}` };
}

/** An environment that stretches a server's deadlines, so that a test of size does not test the machine's speed. */
export function unhurried() {
  return preloading(tempFolder({ "preload.mjs": STRETCHED_TIMERS }));
}

/** A server that is launched with `env` has its clocks moved on by `advance`. Its timers keep real time. */
export function shiftableClock() {
  const folder = tempFolder({ "preload.mjs": SHIFTED_CLOCKS, shift: "0" });
  let shift = 0;
  return {
    env: preloading(folder),
    advance(seconds) {
      shift += seconds * 1000;
      writeFileSync(join(folder, "shift"), String(shift));
    },
  };
}

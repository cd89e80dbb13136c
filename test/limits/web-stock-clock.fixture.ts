import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { tempFolder } from "@org/mcp-shared/testing";

const PRELOAD = `import { readFileSync } from "node:fs";
for (const clock of [Date, performance]) {
  const now = clock.now.bind(clock);
  clock.now = () => now() + Number(readFileSync(new URL("shift", import.meta.url), "utf8"));
}`;

/** A server that is launched with `env` has its clocks moved on by `advance`. Its timers keep real time. */
export function shiftableClock() {
  const folder = tempFolder({ "preload.mjs": PRELOAD, shift: "0" });
  let shift = 0;
  return {
    env: { NODE_OPTIONS: `--import ${pathToFileURL(join(folder, "preload.mjs"))}` },
    advance(seconds) {
      shift += seconds * 1000;
      writeFileSync(join(folder, "shift"), String(shift));
    },
  };
}

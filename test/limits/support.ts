import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";

export const KiB = 1024;
export const MiB = 1024 * KiB;
export const GiB = 1024 * MiB;

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** `wrap(padding)` as JSON of exactly `bytes` bytes. */
export function paddedJson(bytes, wrap) {
  return JSON.stringify(wrap("x".repeat(bytes - JSON.stringify(wrap("")).length)));
}

/** An environment in which Node first runs `code`, to change what the test cannot wait for. */
export function preloading(code) {
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` };
}

/** A timer of exactly `milliseconds` fires after `instead`, and so shows that it has that length. */
export function hurrying(milliseconds, instead = 2000) {
  return preloading(`const set = setTimeout;
    globalThis.setTimeout = (run, ms, ...rest) => set(run, ms === ${milliseconds} ? ${instead} : ms, ...rest);`);
}

/** A server that is launched with `env` has its clocks moved on by `advance`. Its timers keep real time. */
export function shiftableClock() {
  const file = join(tempFolder({ shift: "0" }), "shift");
  let shift = 0;
  return {
    env: preloading(`import { readFileSync } from "node:fs";
      for (const clock of [Date, performance]) {
        const now = clock.now.bind(clock);
        clock.now = () => now() + Number(readFileSync(${JSON.stringify(file)}, "utf8"));
      }`),
    advance(seconds) {
      shift += seconds * 1000;
      writeFileSync(file, String(shift));
    },
  };
}

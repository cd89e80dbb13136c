// `npm run bench [-- WORD]`: prints a table for each file in cases/, of the cases whose file or name holds WORD.
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";

const [word = ""] = process.argv.slice(2);

/** Runs a case in a folder of its own. It returns one result, or a list of named ones. */
async function run(measure) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "mcp-bench-")));
  try {
    mkdirSync(join(scratch, "files"));
    return [await measure(join(scratch, "files"))].flat();
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function cellsOf({ name, skipped, ours = "", peer = "", value, unit, atLeast, atMost }) {
  if (skipped) return [name, "", "", `skipped: ${skipped}`, ""];
  const target = atLeast ? `at least ${atLeast}` : atMost ? `at most ${atMost}` : "";
  const isMissed = value < atLeast || value > atMost;
  const result = `${value >= 1000 ? Math.round(value) : Number(value.toPrecision(3))} ${unit}`;
  return [name, ours, peer, result, isMissed ? `${target}: **missed**` : target];
}

console.log(
  `Node ${process.version}, ${process.platform}, ${availableParallelism()} × ${cpus()[0].model}`,
);
for (const file of readdirSync(new URL("cases", import.meta.url))) {
  const subject = file.replace(/\.ts$/, "");
  const { CASES } = await import(`./cases/${file}`);
  const chosen = Object.entries(CASES).filter(([name]) => subject === word || name.includes(word));
  if (chosen.length === 0) continue;
  console.log(`\n| ${subject} | Ours | Peer | Result | Target |\n| --- | --- | --- | --- | --- |`);
  for (const [name, measure] of chosen) {
    for (const result of await run(measure)) {
      console.log(`| ${cellsOf({ name, ...result }).join(" | ")} |`);
    }
  }
}

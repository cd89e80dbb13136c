// `npm run bench [-- WORD]`: prints a table of the cases whose name holds WORD, or of all.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { FS_CASES } from "./fs.ts";

const [word = ""] = process.argv.slice(2);

console.log(
  `Node ${process.version}, ${process.platform}, ${availableParallelism()} × ${cpus()[0].model}\n`,
);
console.log("| Case | Ours | Peer | Result | Target |\n| --- | --- | --- | --- | --- |");
for (const [name, measure] of Object.entries(FS_CASES).filter(([name]) => name.includes(word))) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "mcp-bench-")));
  try {
    mkdirSync(join(scratch, "files"));
    const {
      ours = "",
      peer = "",
      value,
      unit,
      atLeast,
      atMost,
    } = await measure(join(scratch, "files"));
    const target = atLeast ? `at least ${atLeast}` : `at most ${atMost}`;
    const isMet = atLeast ? value >= atLeast : value <= atMost;
    const result = `${Number(value.toPrecision(value < 1 ? 2 : 3))} ${unit}`;
    console.log(
      `| ${[name, ours, peer, result, isMet ? target : `${target}: **missed**`].join(" | ")} |`,
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

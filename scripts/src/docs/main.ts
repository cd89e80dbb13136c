import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT } from "../workspace/index.ts";
import { generatedFiles } from "./generated.ts";

for (const { path, make } of generatedFiles()) {
  await writeFile(join(ROOT, path), await make());
  console.log(`Wrote ${path}`);
}

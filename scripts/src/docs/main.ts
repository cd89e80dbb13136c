import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT, serverNames } from "../workspace.ts";
import { referenceOf } from "./reference.ts";

for (const name of serverNames()) {
  const page = join("docs", "reference", `${name}.md`);
  await writeFile(join(ROOT, page), await referenceOf(name));
  console.log(`Wrote ${page}`);
}

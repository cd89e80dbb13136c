import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { TestContext } from "vitest";

export const NO_REFERENCE_DATA = "needs the third-party reference data in ../shared/data";

/** The path of a recording or real file that is kept beside the repository. Skips the test without it. */
export function referenceFile({ skip }: Pick<TestContext, "skip">, name: string): string {
  const path = fileURLToPath(new URL(`../../../../shared/data/${name}`, import.meta.url));
  skip(!existsSync(path), NO_REFERENCE_DATA);
  return path;
}

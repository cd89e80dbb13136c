import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished, type TestContext } from "vitest";

export const NO_REFERENCE_DATA =
  "needs REFERENCE_DATA, the folder of third-party files and replies";

/**
 * Creates a folder with `files`, and removes it when the current test ends. A name that ends in `/`
 * is an empty folder.
 *
 * @example
 * const folder = tempFolder({ "notes/tea.md": "# Tea", "empty/": "" });
 */
export function tempFolder(files: Record<string, string | Buffer> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "mcp-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
    if (!name.endsWith("/")) writeFileSync(path, content);
  }
  return folder;
}

/**
 * Returns the path of a third-party file in the folder that `REFERENCE_DATA` names. The test is
 * skipped if the variable is not set or the file is missing.
 *
 * @example
 * test("reads a real reply", (context) => {
 *   const reply = readFileSync(referenceFile(context, "stock/quote.json"));
 * });
 */
export function referenceFile({ skip }: Pick<TestContext, "skip">, name: string): string {
  const folder = process.env.REFERENCE_DATA;
  const path = resolve(folder ?? "", name);
  skip(!folder || !existsSync(path), NO_REFERENCE_DATA);
  return path;
}

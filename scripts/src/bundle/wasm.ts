import { copyFile, readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/**
 * A library in WebAssembly looks for its `.wasm` file beside its own script. That script is now in
 * `outdir`, so the file is copied there. `scripts` are the files that were bundled.
 */
export async function copyWasmFiles(scripts: string[], outdir: string): Promise<void> {
  const libraries = scripts.filter((script) => script.includes("node_modules/"));
  for (const folder of new Set(libraries.map(dirname))) {
    const names = (await readdir(folder)).filter((name) => name.endsWith(".wasm"));
    for (const name of names) {
      const neighbours = libraries.filter((script) => dirname(script) === folder);
      const sources = await Promise.all(neighbours.map((script) => readFile(script, "utf8")));
      const isUsed = sources.some((source) => source.includes(name));
      if (isUsed) await copyFile(join(folder, name), join(outdir, name));
    }
  }
}

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { NODE_BUNDLE, requireBanner } from "./bundle.ts";
import { lazyBuiltinsPlugin, startupChunkPlugin } from "./startup.ts";

/** Bundles and runs main.js. Returns what it printed, and the inputs of each output file. */
async function run(files) {
  const folder = tempFolder({ ...files, "package.json": '{ "type": "module" }' });
  const { metafile } = await build({
    ...NODE_BUNDLE,
    absWorkingDir: folder,
    entryPoints: ["main.js"],
    outdir: "dist",
    banner: requireBanner("createRequire"),
    plugins: [startupChunkPlugin(join(folder, "server.js")), lazyBuiltinsPlugin],
  });
  return {
    printed: execFileSync(process.execPath, [join(folder, "dist/main.js")], { encoding: "utf8" }),
    chunks: Object.values(metafile.outputs).map(({ inputs }) => Object.keys(inputs)),
  };
}

test("the start-up stays in one chunk, and a later import keeps all its exports", async () => {
  const { printed, chunks } = await run({
    "main.js": 'import { start } from "./server.js"; await start();',
    "server.js": `import { a } from "./a.js"; import { b } from "./b.js";
      export async function start() {
        const [one, two] = [await import("./one.js"), await import("./two.js")];
        console.log(a(), b(), one.named, two.default);
      }`,
    "a.js": 'export const a = () => "a";',
    "b.js": 'export const b = () => "b";',
    "one.js": 'import { a } from "./a.js"; export const named = a() + 1;',
    "two.js": 'import { b } from "./b.js"; export default b() + 2;',
  });
  expect(printed).toBe("a b a1 b2\n");
  expect(chunks).toContainEqual(["a.js", "b.js", "server.js"]);
});

test("a slow built-in module is loaded at its first use", async () => {
  const { printed } = await run({
    "main.js": `import { gzipSync } from "node:zlib";
      const isLoaded = () => process.moduleLoadList.includes("NativeModule zlib");
      console.log(isLoaded(), gzipSync("text")[0].toString(16), isLoaded());`,
  });
  expect(printed).toBe("false 1f true\n");
});

test("a built-in module's getters run only for the exports that are named", async () => {
  const { printed } = await run({
    "main.js": `import fs, { existsSync } from "node:fs";
      const isLoaded = () => process.moduleLoadList.includes("NativeModule internal/fs/streams");
      console.log(existsSync("."), isLoaded(), fs.ReadStream.name, isLoaded());`,
  });
  expect(printed).toBe("true false ReadStream true\n");
});

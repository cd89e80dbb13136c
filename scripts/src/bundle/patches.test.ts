import { tempFolder } from "@org/mcp-shared/testing";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { patchPlugin } from "./patches.ts";

const PATCH = { package: "slow", file: "lib/limit.js", expected: /7/, replacement: "Infinity" };

/** Bundles a program that imports `file` from the package "slow", and returns the bundle. */
async function bundle(file, source) {
  const { outputFiles } = await build({
    absWorkingDir: tempFolder({
      "main.js": `import "${file}";`,
      [file.startsWith(".") ? file : `node_modules/${file}`]: source,
    }),
    entryPoints: ["main.js"],
    bundle: true,
    write: false,
    metafile: true,
    logLevel: "silent",
    plugins: [patchPlugin(PATCH)],
  });
  return outputFiles[0].text;
}

test("a patch changes its target, and no other file", async () => {
  expect(await bundle("slow/lib/limit.js", "wait(7);")).toContain("wait(Infinity)");
  expect(await bundle("./lib/limit.js", "wait(7);")).toContain("wait(7)");
});

test.for([
  ["has changed", "slow/lib/limit.js", "wait(8);"],
  ["has been renamed", "slow/lib/limits.js", "wait(7);"],
])("the build fails when the target %s", async ([, file, source]) => {
  await expect(bundle(file, source)).rejects.toThrow("slow/lib/limit.js no longer applies");
});

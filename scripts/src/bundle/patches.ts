// The changes that the build makes to dependencies. docs/architecture.md has what each gains.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

interface Patch {
  /** The npm package that is changed. */
  package: string;
  /** The file that is changed, as a path inside the package. */
  file: string;
  /** The code that the patch relies on. The build fails if it is no longer there. */
  expected: RegExp;
  replacement: string;
}

export const PATCHES: Patch[] = [
  {
    // The SDK loads Ajv at start-up, but uses it only in `elicitInput`, which the library never
    // calls. The SDK's own small validator takes its place.
    package: "@modelcontextprotocol/server",
    file: "dist/shimsNode.mjs",
    expected: /^import \{ \w+ as AjvJsonSchemaValidator \} from "\.\/ajvProvider-[\w-]+\.mjs";$/m,
    replacement:
      'import { CfWorkerJsonSchemaValidator as AjvJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";',
  },
  {
    // linkedom creates a map of event listeners for every node and attribute. No script runs on a
    // fetched page, so no listener is ever added, and the map is never read.
    package: "linkedom",
    file: "esm/interface/event-target.js",
    expected: /constructor\(\) \{\s*wm\.set\(this, new Map\);\s*\}/,
    replacement: "",
  },
];

/** Applies a patch. The build fails if it uses the package but the patch no longer fits. */
export function patchPlugin({ package: name, file, expected, replacement }: Patch): Plugin {
  const folder = `node_modules/${name}/`;
  const failure = `The patch for ${name}/${file} no longer applies. Update it or remove it in patches.ts.`;
  return {
    name: `patch ${name}`,
    setup(build): void {
      let isApplied = false;
      const filter = new RegExp(`${folder}${file}$`.replaceAll("/", String.raw`[\\/]`));
      build.onLoad({ filter }, async ({ path }) => {
        const source = await readFile(path, "utf8");
        isApplied = expected.test(source);
        return { contents: source.replace(expected, replacement) };
      });
      // The check is made at the end, so that it also notices a file that has been renamed.
      build.onEnd(({ metafile }) => {
        const isUsed = Object.keys(metafile?.inputs ?? {}).some((input) => input.includes(folder));
        return isUsed && !isApplied ? { errors: [{ text: failure }] } : undefined;
      });
    },
  };
}

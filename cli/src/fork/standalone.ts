import { parse as parseYaml } from "yaml";
import * as z from "zod";
import { type Fork, forkServer, readme } from "./fork.ts";
import { jsonFile, readManifest, sortByKey } from "./manifest.ts";
import { type Files, mapText } from "./templates.ts";

/** The repository's own files keep their layout in this folder, so they work there unchanged. */
const VENDOR = "vendor";
const VENDORED =
  /^(LICENSE$|tsconfig\.base\.json$|(docs|samples|scripts|shared)\/|servers\/[^/]+\/README\.md$)/;
const PATH_TO_ROOT =
  /((?:\.\.\/)*)\.\.\/\.\.\/(?=samples\/|scripts\/|shared\/src\/|tsconfig\.base\.json)/g;
const TOOLCHAIN = ["@types/node", "tsx", "typescript", "vitest"];
const GLOBAL_SETUP = "global-setup.fixture.ts";
const workspace = z.object({ catalog: z.record(z.string(), z.coerce.string()) });

/** Returns a project that plain npm can install, with the source of the library and the bundler. */
export function forkStandalone(repository: Files, fork: Fork): Files {
  const files = mapText(forkServer(repository, fork), (text) =>
    text.replace(PATH_TO_ROOT, (_path, up: string) => `${up || "./"}${VENDOR}/`),
  );
  const setups = [...files.keys()].filter((path) => path.endsWith(GLOBAL_SETUP));
  for (const [path, bytes] of repository) {
    if (VENDORED.test(path)) files.set(`${VENDOR}/${path}`, bytes);
  }
  return files
    .set("package.json", projectManifest(repository, files, fork))
    .set(`${VENDOR}/shared/package.json`, libraryManifest(repository))
    .set("vitest.config.ts", vitestConfig(setups))
    .set(".gitignore", Buffer.from("node_modules/\ndist/\n*.tgz\n"))
    .set("README.md", readme(fork, VENDOR, USAGE));
}

function projectManifest(repository: Files, files: Files, { name }: Fork): Buffer {
  const manifest = readManifest(files);
  const tools = Object.entries(readManifest(repository).devDependencies ?? {});
  return jsonFile({
    ...manifest,
    name: `mcp-${name}`,
    scripts: { ...manifest.scripts, test: "npm run build && vitest run", prepack: "npm run build" },
    dependencies: manifest.dependencies && toNpmRanges(repository, manifest.dependencies),
    devDependencies: toNpmRanges(repository, {
      ...manifest.devDependencies,
      ...Object.fromEntries(tools.filter(([tool]) => TOOLCHAIN.includes(tool))),
      esbuild: "catalog:",
    }),
  });
}

/**
 * A fork uses the library's test helpers, so the library's dev dependencies become dependencies.
 */
function libraryManifest(repository: Files): Buffer {
  const { devDependencies, ...manifest } = readManifest(repository, "shared/package.json");
  const dependencies = toNpmRanges(repository, { ...manifest.dependencies, ...devDependencies });
  return jsonFile({ ...manifest, dependencies });
}

/** Replaces the `workspace:` and `catalog:` ranges, which only pnpm understands. */
function toNpmRanges(
  repository: Files,
  dependencies: Record<string, string>,
): Record<string, string> {
  const { catalog } = workspace.parse(parseYaml(String(repository.get("pnpm-workspace.yaml"))));
  const resolveRange = (name: string, range: string): string => {
    if (range.startsWith("workspace:")) return `file:${VENDOR}/shared`;
    const resolved = range === "catalog:" ? catalog[name] : range;
    if (!resolved) throw new Error(`The catalog of pnpm-workspace.yaml does not list ${name}.`);
    return resolved;
  };
  return sortByKey(
    Object.fromEntries(
      Object.entries(dependencies).map(([name, range]) => [name, resolveRange(name, range)]),
    ),
  );
}

function vitestConfig(setups: string[]): Buffer {
  const globalSetup = setups.length > 0 ? `\n    globalSetup: ${JSON.stringify(setups)},` : "";
  return Buffer.from(`import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts"],${globalSetup}
    testTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 15_000 } },
  },
});
`);
}

const USAGE = `\`\`\`sh
npm install
npm test                              # builds dist/main.js, then tests it through a real client
npm run typecheck
mcp-cli check -- node dist/main.js
\`\`\`

A host starts it as \`node /absolute/path/to/dist/main.js\`. \`npm pack\` makes a tarball that installs alone.

\`${VENDOR}/\` holds the library, the bundler and their docs, under the MIT licence in \`${VENDOR}/LICENSE\`.
Commit it with your code.`;

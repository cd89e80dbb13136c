// The plugins that make a server start sooner. docs/architecture.md has what each gains.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Tool } from "@org/mcp-shared";
import type { Plugin } from "esbuild";

/** Node takes some milliseconds to load each of these modules, and a start needs none of them. */
const SLOW_BUILTINS = /^node:(child_process|crypto|dns\/promises|worker_threads|zlib)$/;
/** `require` loads these faster than `import`, which runs every getter and so loads further modules. */
const COMMON_BUILTINS =
  /^node:(buffer|console|diagnostics_channel|events|fs|net|os|path|querystring|stream|timers|url|util)(\/promises)?$/;
/** Another package may be CommonJS, whose names `export *` cannot pass on. */
const OTHER_PACKAGE = /node_modules(?!.*mcp-shared)/;

/**
 * esbuild makes one chunk for each set of `import()` targets that share some code, which splits the
 * start-up into many files. This plugin makes every target import `startupModule`. All of that
 * module's code is then shared by the same set, and so stays in one file.
 */
export function startupChunkPlugin(startupModule: string): Plugin {
  const namespace = "import-target";
  return {
    name: "start-up chunk",
    setup(build): void {
      build.onResolve({ filter: /^\..*\.[jt]s$/ }, ({ kind, path, resolveDir }) =>
        kind === "dynamic-import" && !OTHER_PACKAGE.test(resolveDir)
          ? { path: resolve(resolveDir, path), namespace }
          : undefined,
      );
      // `export *` leaves a default export out, and esbuild warns if a missing one is named.
      build.onLoad({ filter: /./, namespace }, ({ path }) => ({
        contents: `import ${JSON.stringify(resolve(startupModule))};
          import * as target from ${JSON.stringify(path)};
          export * from ${JSON.stringify(path)};
          export default Reflect.get(target, "default");`,
        resolveDir: process.cwd(),
      }));
    },
  };
}

/**
 * Makes Node load each of `SLOW_BUILTINS` when the code first uses one of its exports, and reads only
 * the exports of `COMMON_BUILTINS` that the code names.
 */
export const lazyBuiltinsPlugin: Plugin = {
  name: "lazy built-in modules",
  setup(build): void {
    const namespace = "lazy-builtin";
    build.onResolve({ filter: SLOW_BUILTINS }, ({ kind, path }) =>
      kind === "import-statement" ? { path, namespace } : undefined,
    );
    build.onLoad({ filter: /./, namespace }, async ({ path }) => ({
      contents: `for (const name of ${JSON.stringify(Object.keys(await import(path)))}) {
        Object.defineProperty(exports, name, { enumerable: true, get: () => require("${path}")[name] });
      }`,
    }));

    // Another package may test for an export that is newer than the Node of this build.
    build.onResolve({ filter: COMMON_BUILTINS }, ({ kind, path, resolveDir }) =>
      kind === "import-statement" && !OTHER_PACKAGE.test(resolveDir)
        ? { path, namespace: "required-builtin" }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: "required-builtin" }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => name !== "default");
      return {
        contents: `const builtin = /* @__PURE__ */ require("${path}");
          const exportOf = (name) => builtin[name];
          export default builtin;
          ${names.map((name) => `export const ${name} = /* @__PURE__ */ exportOf("${name}");`).join("")}`,
      };
    });
  },
};

/**
 * Fills in the library's table of tool schemas. It runs `serverModule` to get them, so a schema must
 * not depend on the machine or the day.
 */
export function prebuiltSchemasPlugin(serverModule: string): Plugin {
  return {
    name: "prebuilt schemas",
    setup(build): void {
      build.onLoad({ filter: /define[\\/]prebuilt-schemas\.ts$/ }, async () => {
        const { server }: { server: { tools: Tool[] } } = await import(
          pathToFileURL(serverModule).href
        );
        const entries = server.tools.map(({ name, inputSchema, outputSchema }) => [
          name,
          { input: inputSchema, output: outputSchema },
        ]);
        // V8 reads JSON faster than an object literal.
        const literal = JSON.stringify(JSON.stringify(entries));
        return { contents: `export const PREBUILT_SCHEMAS = new Map(JSON.parse(${literal}));` };
      });
    },
  };
}

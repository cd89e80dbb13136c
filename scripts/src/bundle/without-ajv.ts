import type { Plugin } from "esbuild";

/**
 * On Node the SDK loads Ajv, a third of its size, for `elicitInput` alone. The library never calls
 * that: it checks answers with zod. This puts the SDK's own small validator in Ajv's place.
 */
export const withoutAjv: Plugin = {
  name: "without-ajv",
  setup(build): void {
    build.onResolve(
      { filter: /^@modelcontextprotocol\/server\/_shims$/ },
      ({ path, resolveDir }) => ({
        path,
        namespace: "sdk-shims",
        pluginData: resolveDir,
      }),
    );
    build.onLoad({ filter: /./, namespace: "sdk-shims" }, ({ pluginData }) => ({
      resolveDir: pluginData,
      contents: `
        export { default as process } from "node:process";
        export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator }
          from "@modelcontextprotocol/server/validators/cf-worker";`,
    }));
  },
};

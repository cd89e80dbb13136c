import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** Makes a fixture server into one script that Node can run, and returns its path. */
export async function bundleFixture(url, outfile) {
  await build({
    entryPoints: [fileURLToPath(url)],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    banner: {
      js: 'import{createRequire as load}from"node:module";const require=load(import.meta.url);',
    },
  });
  return outfile;
}

import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";

/** A file with this ending is the script of a page. It becomes NAME.html beside main.js. */
export const PAGE_ENTRY = ".page.ts";

/** The policy allows no network address, so a page works offline and cannot send data anywhere. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/**
 * Bundles a page's script and styles into one HTML file, and returns the source files that it used.
 */
export async function bundlePage(entry: string): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    outdir: "dist",
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    legalComments: "none",
    metafile: true,
    logLevel: "warning",
  });
  const textOf = (ending: string): string =>
    outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  const html = [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<style>${textOf(".css")}</style></head>`,
    // esbuild has escaped every closing script tag.
    `<body><script type="module">${textOf(".js")}</script></body></html>`,
  ].join("\n");
  await writeFile(join("dist", `${basename(entry, PAGE_ENTRY)}.html`), html);
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}

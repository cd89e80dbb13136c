import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";

/** A file named like this is the script of a page, and becomes NAME.html beside main.js. */
export const PAGE_ENTRY = ".page.ts";

/** No address is allowed, so a page works offline and can send nothing anywhere. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** Writes a page's script and styles into one HTML file, and returns the files that went in. */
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

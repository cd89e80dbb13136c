import { isUtf8 } from "node:buffer";
import { readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { systemCodeOf } from "@org/mcp-shared/errors";
import { unzipSync, zipSync } from "fflate";

/** Files by their path, written with `/`. */
export type Files = Map<string, Buffer>;

export const ARCHIVE_NAME = "templates.zip";

/** What a fork is made from. `cli/turbo.json` lists the same, so that a change rebuilds the CLI. */
const IN_REPOSITORY = {
  files: ["LICENSE", "package.json", "pnpm-workspace.yaml", "tsconfig.base.json"],
  folders: ["docs", "samples/prices", "scripts/src/bundle"],
};
const IN_SERVER = ["README.md", "package.json", "tsconfig.json"];
const OF_NO_USE = /^docs\/images\/|^shared\/src\/(testing\/fixtures\/|.*\.test\.ts$)/;

/** Reads the servers, and all that they need outside their folders, from a checkout. */
export async function readCheckout(root: string): Promise<Files> {
  const servers = (await readdir(join(root, "servers"), { withFileTypes: true }))
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `servers/${name}`);
  const folders = [...IN_REPOSITORY.folders, ...["shared", ...servers].map((at) => `${at}/src`)];
  const paths = [
    ...IN_REPOSITORY.files,
    "shared/package.json",
    "shared/tsconfig.json",
    ...servers.flatMap((server) => IN_SERVER.map((file) => `${server}/${file}`)),
  ];
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), {
      recursive: true,
      withFileTypes: true,
    }).catch(orNothing);
    for (const { parentPath, name } of entries?.filter((entry) => entry.isFile()) ?? []) {
      paths.push(relative(root, join(parentPath, name)).replaceAll(sep, "/"));
    }
  }
  const files: Files = new Map();
  for (const path of paths.filter((path) => !OF_NO_USE.test(path)).sort()) {
    const bytes = await readFile(join(root, path)).catch(orNothing);
    if (bytes) files.set(path, bytes);
  }
  return files;
}

/** A server that is being written may lack a file, and that must not stop the build. */
function orNothing(error: unknown): undefined {
  if (systemCodeOf(error) !== "ENOENT") throw error;
}

/** Not compressed, since npm then packs the whole far better, and dated alike for the same bytes. */
export function pack(files: Files): Uint8Array {
  return zipSync(Object.fromEntries(files), { level: 0, mtime: new Date(2000, 0) });
}

export function unpack(archive: Uint8Array): Files {
  return new Map(
    Object.entries(unzipSync(archive)).map(([path, bytes]) => [path, Buffer.from(bytes)]),
  );
}

/** The files in `folder`, by their path from there. */
export function filesIn(files: Files, folder: string): Files {
  return new Map(
    [...files]
      .filter(([path]) => path.startsWith(`${folder}/`))
      .map(([path, bytes]) => [path.slice(folder.length + 1), bytes]),
  );
}

export function serversIn(files: Files): string[] {
  return [...files.keys()].flatMap(
    (path) => /^servers\/([^/]+)\/package\.json$/.exec(path)?.[1] ?? [],
  );
}

/** Passes each text file through `change`, and leaves the others as they are. */
export function mapText(files: Files, change: (text: string, path: string) => string): Files {
  return new Map(
    [...files].map(([path, bytes]) => [
      path,
      isUtf8(bytes) ? Buffer.from(change(String(bytes), path)) : bytes,
    ]),
  );
}

import { isUtf8 } from "node:buffer";
import { readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { systemCodeOf } from "@org/mcp-shared/errors";
import { unzipSync, zipSync } from "fflate";

/** File contents by relative path. A path always uses `/`. */
export type Files = Map<string, Buffer>;

export const ARCHIVE_NAME = "templates.zip";

/**
 * The sources of a fork. `cli/turbo.json` lists the same paths, so that a change rebuilds the CLI.
 */
const REPOSITORY_PATHS = {
  files: ["LICENSE", "package.json", "pnpm-workspace.yaml", "tsconfig.base.json"],
  folders: ["docs", "samples/prices", "scripts/src/bundle"],
};
const SERVER_FILES = ["README.md", "package.json", "tsconfig.json"];
const EXCLUDED = /^docs\/images\/|^shared\/src\/(testing\/fixtures\/|.*\.test\.ts$)/;

/** Reads the servers, and all that they need outside their folders, from a checkout. */
export async function readCheckout(root: string): Promise<Files> {
  const servers = (await readdir(join(root, "servers"), { withFileTypes: true }))
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `servers/${name}`);
  const folders = [
    ...REPOSITORY_PATHS.folders,
    ...["shared", ...servers].map((folder) => `${folder}/src`),
  ];
  const paths = [
    ...REPOSITORY_PATHS.files,
    "shared/package.json",
    "shared/tsconfig.json",
    ...servers.flatMap((server) => SERVER_FILES.map((file) => `${server}/${file}`)),
  ];
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), {
      recursive: true,
      withFileTypes: true,
    }).catch(ignoreMissing);
    for (const { parentPath, name } of entries?.filter((entry) => entry.isFile()) ?? []) {
      paths.push(relative(root, join(parentPath, name)).replaceAll(sep, "/"));
    }
  }
  const files: Files = new Map();
  for (const path of paths.filter((path) => !EXCLUDED.test(path)).sort()) {
    const bytes = await readFile(join(root, path)).catch(ignoreMissing);
    if (bytes) files.set(path, bytes);
  }
  return files;
}

/** An unfinished server may lack a file, and a missing file must not stop the build. */
function ignoreMissing(error: unknown): undefined {
  if (systemCodeOf(error) !== "ENOENT") throw error;
}

/**
 * The archive is not compressed, because npm then compresses the whole package much better. All
 * files get one date, so that the same files always give the same bytes.
 */
export function pack(files: Files): Uint8Array {
  return zipSync(Object.fromEntries(files), { level: 0, mtime: new Date(2000, 0) });
}

export function unpack(archive: Uint8Array): Files {
  return new Map(
    Object.entries(unzipSync(archive)).map(([path, bytes]) => [path, Buffer.from(bytes)]),
  );
}

/** Returns the files in `folder`, with paths relative to that folder. */
export function filesIn(files: Files, folder: string): Files {
  return new Map(
    [...files]
      .filter(([path]) => path.startsWith(`${folder}/`))
      .map(([path, bytes]) => [path.slice(folder.length + 1), bytes]),
  );
}

export function listServers(files: Files): string[] {
  return [...files.keys()].flatMap(
    (path) => /^servers\/([^/]+)\/package\.json$/.exec(path)?.[1] ?? [],
  );
}

/** Passes each text file through `change`, and leaves binary files as they are. */
export function mapText(files: Files, change: (text: string, path: string) => string): Files {
  return new Map(
    [...files].map(([path, bytes]) => [
      path,
      isUtf8(bytes) ? Buffer.from(change(String(bytes), path)) : bytes,
    ]),
  );
}

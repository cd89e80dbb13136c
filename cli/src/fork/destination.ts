import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { messageOf } from "@org/mcp-shared/errors";
import { CliError } from "../terminal/errors.ts";
import { jsonFile, parseManifest } from "./manifest.ts";
import type { Files } from "./templates.ts";

const MONOREPO_MARKERS = ["pnpm-workspace.yaml", "shared/package.json", "scripts/src/bundle"];

/**
 * A folder with only these entries counts as empty. `git init` and the macOS Finder create them.
 */
const IGNORED_ENTRIES = [".git", ".DS_Store"];

/** Returns the root of the monorepo, if `folder` is directly inside the monorepo's `servers/`. */
export function findMonorepoRoot(folder: string): string | undefined {
  const root = join(folder, "..", "..");
  const isMonorepo = MONOREPO_MARKERS.every((marker) => existsSync(join(root, marker)));
  return isMonorepo && basename(dirname(folder)) === "servers" ? root : undefined;
}

export async function writeProject(folder: string, files: Files): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
  } catch (error) {
    throw new CliError(`Could not make the folder: ${messageOf(error)}`, "Choose another one.");
  }
  if ((await readdir(folder)).some((name) => !IGNORED_ENTRIES.includes(name))) {
    throw new CliError(`${folder} is not empty.`, "Choose a new folder. Nothing was changed.");
  }
  for (const [path, bytes] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes, { flag: "wx" });
  }
}

/**
 * Adds the server to the root package's `bin`, so that an install from a git URL has its command.
 */
export async function addCommand(root: string, name: string): Promise<void> {
  const path = join(root, "package.json");
  const manifest = parseManifest(await readFile(path, "utf8"));
  const bin = { ...manifest.bin, [`mcp-${name}`]: `servers/${name}/dist/main.js` };
  await writeFile(path, jsonFile({ ...manifest, bin }));
}

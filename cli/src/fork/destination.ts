import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { messageOf } from "@org/mcp-shared/errors";
import { Failure } from "../failure.ts";
import { jsonFile, parseManifest } from "./manifest.ts";
import type { Files } from "./templates.ts";

const MARKS_OF_MONOREPO = ["pnpm-workspace.yaml", "shared/package.json", "scripts/src/bundle"];

/** A folder that was only just made, by `git init` or the Finder, counts as empty. */
const HARMLESS = [".git", ".DS_Store"];

/** The root of the monorepo, if `folder` is directly under its `servers/`. */
export function monorepoAround(folder: string): string | undefined {
  const root = join(folder, "..", "..");
  const isMonorepo = MARKS_OF_MONOREPO.every((mark) => existsSync(join(root, mark)));
  return isMonorepo && basename(dirname(folder)) === "servers" ? root : undefined;
}

export async function writeProject(folder: string, files: Files): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
  } catch (error) {
    throw new Failure(`Could not make the folder: ${messageOf(error)}`, "Choose another one.");
  }
  if ((await readdir(folder)).some((name) => !HARMLESS.includes(name))) {
    throw new Failure(`${folder} is not empty.`, "Choose a new folder. Nothing was changed.");
  }
  for (const [path, bytes] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes, { flag: "wx" });
  }
}

/** Lists the server in the root package, so that an install from a git URL has its command. */
export async function addCommand(root: string, name: string): Promise<void> {
  const path = join(root, "package.json");
  const manifest = parseManifest(await readFile(path, "utf8"));
  const bin = { ...manifest.bin, [`mcp-${name}`]: `servers/${name}/dist/main.js` };
  await writeFile(path, jsonFile({ ...manifest, bin }));
}

import { readdirSync } from "node:fs";
import { link, lstat, rename, unlink } from "node:fs/promises";
import { join } from "node:path";
import { systemCodeOf, ToolError } from "@org/mcp-shared";
import { accessDenied, isInside } from "../sandbox/paths.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { unlessMissing } from "../sandbox/system-errors.ts";
import { TimeSlices } from "../time-slices.ts";
import { requireParent } from "./save.ts";

/** Refuses a move that cannot work, or that would take anything out from under its rules. */
export async function checkMove(
  sandbox: Sandbox,
  from: string,
  to: string,
  signal: AbortSignal,
): Promise<void> {
  if (sandbox.directories.some(({ path, real }) => isInside(real, from) || isInside(path, from))) {
    throw accessDenied(`${from} is or holds an allowed directory`, "Move its entries instead.");
  }
  const source = await lstat(from);
  if (await lstat(to).catch(unlessMissing)) throw occupied(to);
  if (isInside(to, from))
    throw new ToolError("invalid_arguments", `${from} cannot be moved into itself.`);
  await requireParent(to);
  if (
    source.isDirectory() &&
    sandbox.hasDenyRules &&
    (await touchesDenied(sandbox, from, to, signal))
  ) {
    throw accessDenied(
      `a --deny rule covers part of ${from}, there or at the destination`,
      "Move its entries instead.",
    );
  }
  signal.throwIfAborted();
}

export async function moveWithoutOverwriting(from: string, to: string): Promise<void> {
  if (!(await lstat(from)).isFile()) return rename(from, to);
  try {
    // Unlike a rename, this fails if another program has just taken the name.
    await link(from, to);
  } catch (error) {
    if (systemCodeOf(error) === "EEXIST") throw occupied(to);
    // Not every file system has hard links.
    return rename(from, to);
  }
  await unlink(from).catch(async (error: unknown) => {
    await unlink(to);
    throw error;
  });
}

/** A folder that cannot be read makes this throw, since it might hold anything. */
async function touchesDenied(
  sandbox: Sandbox,
  from: string,
  to: string,
  signal: AbortSignal,
): Promise<boolean> {
  const slices = new TimeSlices(signal);
  const pending = [""];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    if (slices.isUsedUp) await slices.next();
    for (const entry of readdirSync(join(from, folder), { withFileTypes: true })) {
      const relative = join(folder, entry.name);
      if (sandbox.hides(join(from, relative)) || sandbox.hides(join(to, relative))) return true;
      if (entry.isDirectory()) pending.push(relative);
    }
  }
  return false;
}

function occupied(path: string): ToolError {
  return new ToolError("already_exists", `Destination already exists: ${path}`, {
    hint: "Give the whole new path, with a name that is free.",
  });
}

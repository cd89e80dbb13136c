import { existsSync, lstatSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { fileFilter } from "../finding/scope.ts";
import type { Skipped } from "../finding/skipped.ts";
import type { Matcher } from "../folders/glob.ts";
import { withFile } from "../sandbox/open.ts";
import { isInside } from "../sandbox/paths.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { codecOf } from "../text/decoded.ts";
import { requireText } from "../text/format.ts";
import { folderFlags, patternFlags, type Query } from "./flags.ts";
import { runRipgrep } from "./ripgrep.ts";

export interface Search {
  sandbox: Sandbox;
  places: string[];
  query: Query;
  skipped: Skipped;
  signal: AbortSignal;
}

/** Turns the names that ripgrep prints for one place into files. */
export interface Names {
  /** Orders files by place, then by the bytes of their names. */
  keyOf(name: string): string;
  /** Nothing for a file that is denied, or that the glob leaves out. */
  pathOf(name: string): string | undefined;
}

interface Output {
  write(chunk: string): void;
  end?(): void;
}

/** Runs ripgrep with `flags` on each place in turn. */
export async function searchPlaces(
  { sandbox, places, query, skipped, signal }: Search,
  flags: string[],
  outputFor: (names: Names) => Output,
): Promise<void> {
  const matchesGlob = fileFilter(query.glob);
  for (const [index, place] of places.entries()) {
    await sandbox.reading(place, async (real) => {
      const { cwd, args } = await targetOf(sandbox, real, query);
      const visiblePath = (name: string, wanted: Matcher): string | undefined => {
        const relative = name.slice("./".length).replaceAll(sep, "/");
        const path = join(cwd, relative);
        return wanted(relative) && !isHidden(sandbox, path, real) ? path : undefined;
      };
      const prefix = String.fromCharCode(index);
      const output = outputFor({
        keyOf: (name) => prefix + name,
        pathOf: (name) => visiblePath(Buffer.from(name, "latin1").toString(), matchesGlob),
      });
      const onProblem = (name: string, reason: string): void => {
        const path = visiblePath(name, () => true);
        // A name with a line break can forge a message, so only what exists is named.
        if (path && isInside(path, real) && existsSync(path)) skipped.add(path, reason);
      };
      const onOutput = (chunk: string): void => output.write(chunk);
      await runRipgrep(
        { args: [...patternFlags(query), ...flags, ...args], cwd, onOutput, onProblem },
        signal,
      );
      output.end?.();
    });
  }
}

async function targetOf(
  sandbox: Sandbox,
  real: string,
  query: Query,
): Promise<{ cwd: string; args: string[] }> {
  if (lstatSync(real).isDirectory()) {
    const isTop = sandbox.directories.some((directory) => directory.real === real);
    return { cwd: real, args: [...folderFlags(query, real, isTop), "--", "."] };
  }
  const { name } = await withFile(real, async (file) =>
    codecOf(file.head, await requireText(file)),
  );
  const encoding = name === "UTF-8" ? [] : [`--encoding=${name}`];
  return { cwd: dirname(real), args: [...encoding, "--text", "--", `./${basename(real)}`] };
}

/** ripgrep knows no deny rules, so each folder between `top` and a file is checked here. */
function isHidden(sandbox: Sandbox, file: string, top: string): boolean {
  if (!sandbox.hasDenyRules) return false;
  for (let path = file; path.length > top.length; path = dirname(path)) {
    if (sandbox.hides(path)) return true;
  }
  return false;
}

import { lstatSync, realpathSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemCodeOf, ToolError } from "@org/mcp-shared";
import { type Content, changedMeanwhile, contentAt, isSame } from "../journal/content.ts";
import { type Change, contentIn, NOT_BEGUN, type Progress } from "../journal/entry.ts";
import type { Step } from "../journal/record.ts";
import { isInside } from "../sandbox/paths.ts";
import { TimeSlices } from "../scheduling/time-slices.ts";
import { holdsTree, isBlend, temporaryPrefix } from "./compare.ts";
import { Draft } from "./draft.ts";
import { save } from "./save.ts";
import { build, erase, exists, isSameFile, renameWithoutOverwriting } from "./trees.ts";

type Replace = Extract<Step, { op: "replace" }>;

/**
 * Carries out the steps of a change, or takes them back. A step shows by one rename, and what it
 * removes is only set aside until the commit. Each is announced first, so that another process
 * can take over at any point.
 */
export class Run {
  readonly #change: Change;
  readonly #announce: (progress: Progress) => void;
  #progress: Progress;
  /** How many steps this process has seen to their end. */
  #applied = 0;

  constructor(
    change: Change,
    announce: (progress: Progress) => void,
    progress: Progress = NOT_BEGUN,
  ) {
    this.#change = change;
    this.#announce = announce;
    this.#progress = progress;
  }

  async forward(slices: TimeSlices): Promise<void> {
    for (const [index, step] of this.#change.steps.entries()) {
      if (slices.isUsedUp) await slices.next();
      this.#reach(index, "begun");
      if (!isOnTrack(step)) throw changedMeanwhile(dirname(step.path));
      await this.#apply(step, this.#temporary(step, index), slices);
      this.#applied += 1;
    }
    // A caller who has been told that the call was stopped must not find the change made.
    slices.throwIfStopped();
    this.#reach(this.#change.steps.length, "committed");
  }

  /** Returns the paths that stay as they are, because another program has changed them since. */
  async back({ afterKill }: { afterKill: boolean }): Promise<string[]> {
    const slices = new TimeSlices(new AbortController().signal);
    const last = this.#progress.step;
    const left: string[] = [];
    for (const [index, step] of [...this.#change.steps.slice(0, last + 1).entries()].reverse()) {
      // A step that failed here has done nothing, unless it wrote in place.
      const mayBeDone = index < this.#applied || afterKill || this.#progress.phase === "in-place";
      if (index < last) this.#reach(index, "begun");
      const temporary = this.#temporary(step, index);
      const onTrack = isOnTrack(step);
      if (onTrack && step.op !== "remove") erase(temporary);
      if (!mayBeDone) continue;
      if (!onTrack || !(await this.#revert(step, temporary, slices))) left.push(step.path);
    }
    return left;
  }

  /** After the commit, erases what was set aside, wherever later steps have moved it. */
  sweep(): void {
    let asides: string[] = [];
    for (const [index, step] of this.#change.steps.entries()) {
      if (step.op === "remove") asides.push(this.#temporary(step, index));
      if (step.op !== "move") continue;
      asides = asides.map((path) =>
        isInside(path, step.path) ? step.to + path.slice(step.path.length) : path,
      );
    }
    for (const path of asides) if (isReal(dirname(path))) erase(path);
  }

  async #apply(step: Step, temporary: string, slices: TimeSlices): Promise<void> {
    if (step.op === "move") return renameWithoutOverwriting(step.path, step.to);
    if (step.op === "create") {
      await build(temporary, step, this.#change, slices);
      return renameWithoutOverwriting(temporary, step.path);
    }
    if (step.op === "remove") {
      const ground = { draft: new Draft(), slices };
      if (!(await holdsTree(ground, step.path, step.tree, this.#change))) {
        throw changedMeanwhile(step.path);
      }
      return renameSync(step.path, temporary);
    }
    const [before, after] = this.#contents(step);
    const isExpected = (found: Content): Promise<boolean> => isSame(found, before, slices);
    if (!(await this.#saveIf(isExpected, step, after, temporary, slices))) {
      throw changedMeanwhile(step.path);
    }
  }

  /** Returns whether the step is now undone, or was never done. */
  async #revert(step: Step, temporary: string, slices: TimeSlices): Promise<boolean> {
    const { path } = step;
    if (step.op === "replace") {
      const [before, after] = this.#contents(step);
      const isTorn = this.#progress.phase === "in-place";
      let isOld = false;
      const isOurs = async (found: Content): Promise<boolean> => {
        isOld = await isSame(found, before, slices);
        if (isOld || !isCopied(before)) return false;
        return isTorn ? isBlend(found, before, after) : isSame(found, after, slices);
      };
      return (await this.#saveIf(isOurs, step, before, temporary, slices)) || isOld;
    }
    if (step.op === "create") {
      if (!exists(path)) return true;
      if (!(await holdsTree({ draft: new Draft(), slices }, path, step.tree, this.#change))) {
        return false;
      }
      renameSync(path, temporary);
      erase(temporary);
      return true;
    }
    const away = step.op === "move" ? step.to : temporary;
    if (!exists(away)) return exists(path);
    if (!exists(path)) renameSync(away, path);
    // A file is moved by a link and an unlink, and the kill came between them.
    else if (isSameFile(path, away)) erase(away);
    else {
      if (step.op === "remove") {
        renameSync(away, away.replace(/\.(mcp-fs-[\w-]+)\.tmp$/, "$1.recovered"));
      }
      return false;
    }
    return true;
  }

  async #saveIf(
    accepts: (found: Content) => Promise<boolean>,
    step: Replace,
    content: Content,
    temporary: string,
    slices: TimeSlices,
  ): Promise<boolean> {
    const { path } = step;
    const seen = lstatSync(path, { bigint: true, throwIfNoEntry: false });
    if (!seen?.isFile() || !(await accepts(contentAt(path, seen)))) return false;
    const beforeInPlace = (): void => {
      if (!this.#contents(step).every(isCopied)) {
        throw new ToolError(
          "too_large",
          `${path} can only be written in place, and is too large to do that safely.`,
          { hint: "Ask the user to change it with another program." },
        );
      }
      this.#reach(this.#progress.step, "in-place");
    };
    await save({ path, content, seen, temporary, slices, beforeInPlace });
    return true;
  }

  #contents({ before, after }: Replace): [Content, Content] {
    return [contentIn(this.#change, before), contentIn(this.#change, after)];
  }

  /** Not made from the entry's name, which may be as long as a name can be. */
  #temporary({ path }: Step, index: number): string {
    return join(dirname(path), `${temporaryPrefix(this.#change)}${index}.tmp`);
  }

  #reach(step: number, phase: Progress["phase"]): void {
    this.#announce({ step, phase });
    this.#progress = { step, phase };
  }
}

/** Whether the bytes lie anywhere but in the file that they are to outlive. */
function isCopied({ parts }: Content): boolean {
  return parts?.every((part) => !("stamp" in part)) ?? false;
}

/** Whether the folders of a step are still there, with no link put in the way. */
function isOnTrack(step: Step): boolean {
  return isReal(dirname(step.path)) && (step.op !== "move" || isReal(dirname(step.to)));
}

function isReal(folder: string): boolean {
  try {
    return realpathSync.native(folder) === folder && lstatSync(folder).isDirectory();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes(systemCodeOf(error) ?? "")) return false;
    throw error;
  }
}

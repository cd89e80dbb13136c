import { lstatSync, realpathSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemCodeOf, ToolError } from "@org/mcp-shared";
import { isInside } from "../../sandbox/paths.ts";
import { TimeSlices } from "../../sandbox/time-slices.ts";
import {
  type Content,
  concurrentChangeError,
  fileContent,
  hasSameBytes,
} from "../journal/content.ts";
import { type Change, getContent, NOT_STARTED, type Progress } from "../journal/entry.ts";
import type { Step } from "../journal/record.ts";
import { holdsTree, isTornWrite, temporaryPrefix } from "../plan/compare.ts";
import { Overlay } from "../plan/overlay.ts";
import { save } from "./save.ts";
import { createTree, erase, exists, isSameFile, renameWithoutOverwriting } from "./trees.ts";

type Replace = Extract<Step, { op: "replace" }>;

/**
 * Applies the steps of a change, or rolls them back. Each step becomes visible through one rename.
 * A removed entry is only renamed to a temporary name until the commit. Progress is saved before
 * each step, so that another process can recover the change after a crash at any point.
 */
export class Transaction {
  readonly #change: Change;
  readonly #saveProgress: (progress: Progress) => void;
  #progress: Progress;
  /** The number of steps that this process has completed. */
  #applied = 0;

  constructor(
    change: Change,
    saveProgress: (progress: Progress) => void,
    progress: Progress = NOT_STARTED,
  ) {
    this.#change = change;
    this.#saveProgress = saveProgress;
    this.#progress = progress;
  }

  async commit(slices: TimeSlices): Promise<void> {
    for (const [index, step] of this.#change.steps.entries()) {
      if (slices.isExpired) await slices.next();
      this.#setProgress(index, "begun");
      if (!hasRealParents(step)) throw concurrentChangeError(dirname(step.path));
      await this.#applyStep(step, this.#temporaryPath(step, index), slices);
      this.#applied += 1;
    }
    // This last check keeps a call that reports a timeout or a cancellation from being committed.
    slices.throwIfAborted();
    this.#setProgress(this.#change.steps.length, "committed");
  }

  /**
   * Reverts the steps, last first. Returns the paths that were not restored because another program
   * has changed them since.
   */
  async rollBack({ afterCrash }: { afterCrash: boolean }): Promise<string[]> {
    const slices = new TimeSlices(new AbortController().signal);
    const last = this.#progress.step;
    const unrestored: string[] = [];
    for (const [index, step] of [...this.#change.steps.slice(0, last + 1).entries()].reverse()) {
      // A step that failed in this process has had no effect, unless it wrote in place.
      const mayBeApplied =
        index < this.#applied || afterCrash || this.#progress.phase === "in-place";
      if (index < last) this.#setProgress(index, "begun");
      const temporary = this.#temporaryPath(step, index);
      const hasParents = hasRealParents(step);
      if (hasParents && step.op !== "remove") erase(temporary);
      if (!mayBeApplied) continue;
      if (!hasParents || !(await this.#revertStep(step, temporary, slices))) {
        unrestored.push(step.path);
      }
    }
    return unrestored;
  }

  /** Erases the removed entries after the commit. A later step may have moved their folder. */
  cleanUp(): void {
    let removed: string[] = [];
    for (const [index, step] of this.#change.steps.entries()) {
      if (step.op === "remove") removed.push(this.#temporaryPath(step, index));
      if (step.op !== "move") continue;
      removed = removed.map((path) =>
        isInside(path, step.path) ? step.to + path.slice(step.path.length) : path,
      );
    }
    for (const path of removed) if (isRealFolder(dirname(path))) erase(path);
  }

  async #applyStep(step: Step, temporary: string, slices: TimeSlices): Promise<void> {
    if (step.op === "move") return renameWithoutOverwriting(step.path, step.to);
    if (step.op === "create") {
      await createTree(temporary, step, this.#change, slices);
      return renameWithoutOverwriting(temporary, step.path);
    }
    if (step.op === "remove") {
      const context = { overlay: new Overlay(), slices };
      if (!(await holdsTree(context, step.path, step.tree, this.#change))) {
        throw concurrentChangeError(step.path);
      }
      return renameSync(step.path, temporary);
    }
    const [before, after] = this.#contents(step);
    const isExpected = (found: Content): Promise<boolean> => hasSameBytes(found, before, slices);
    if (!(await this.#saveIf(isExpected, step, after, temporary, slices))) {
      throw concurrentChangeError(step.path);
    }
  }

  /** Returns true if the step is now reverted or was never applied. */
  async #revertStep(step: Step, temporary: string, slices: TimeSlices): Promise<boolean> {
    const { path } = step;
    if (step.op === "replace") {
      const [before, after] = this.#contents(step);
      const isTorn = this.#progress.phase === "in-place";
      let isOld = false;
      const isOurs = async (found: Content): Promise<boolean> => {
        isOld = await hasSameBytes(found, before, slices);
        if (isOld || !isBackedUp(before)) return false;
        return isTorn ? isTornWrite(found, before, after) : hasSameBytes(found, after, slices);
      };
      return (await this.#saveIf(isOurs, step, before, temporary, slices)) || isOld;
    }
    if (step.op === "create") {
      if (!exists(path)) return true;
      if (!(await holdsTree({ overlay: new Overlay(), slices }, path, step.tree, this.#change))) {
        return false;
      }
      renameSync(path, temporary);
      erase(temporary);
      return true;
    }
    const movedTo = step.op === "move" ? step.to : temporary;
    if (!exists(movedTo)) return exists(path);
    if (!exists(path)) renameSync(movedTo, path);
    // A file is moved by a link and an unlink. Here the crash came between the two.
    else if (isSameFile(path, movedTo)) erase(movedTo);
    else {
      if (step.op === "remove") {
        renameSync(movedTo, movedTo.replace(/\.(mcp-fs-[\w-]+)\.tmp$/, "$1.recovered"));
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
    const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
    if (!stats?.isFile() || !(await accepts(fileContent(path, stats)))) return false;
    const beforeInPlace = (): void => {
      if (!this.#contents(step).every(isBackedUp)) {
        throw new ToolError(
          "too_large",
          `${path} can only be written in place, and is too large to do that safely.`,
          { hint: "Ask the user to change it with another program." },
        );
      }
      this.#setProgress(this.#progress.step, "in-place");
    };
    await save({ path, content, stats, temporary, slices, beforeInPlace });
    return true;
  }

  #contents({ before, after }: Replace): [Content, Content] {
    return [getContent(this.#change, before), getContent(this.#change, after)];
  }

  /**
   * The temporary name does not contain the entry's name, which may already have the greatest
   * length that the system allows.
   */
  #temporaryPath({ path }: Step, index: number): string {
    return join(dirname(path), `${temporaryPrefix(this.#change)}${index}.tmp`);
  }

  #setProgress(step: number, phase: Progress["phase"]): void {
    this.#saveProgress({ step, phase });
    this.#progress = { step, phase };
  }
}

/**
 * Whether the bytes are in a backup or in memory, and not only in the file that will be
 * overwritten.
 */
function isBackedUp({ parts }: Content): boolean {
  return parts?.every((part) => !("fingerprint" in part)) ?? false;
}

/** Whether the parent folders of a step still exist, and none has been replaced by a link. */
function hasRealParents(step: Step): boolean {
  return isRealFolder(dirname(step.path)) && (step.op !== "move" || isRealFolder(dirname(step.to)));
}

function isRealFolder(folder: string): boolean {
  try {
    return realpathSync.native(folder) === folder && lstatSync(folder).isDirectory();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes(systemCodeOf(error) ?? "")) return false;
    throw error;
  }
}

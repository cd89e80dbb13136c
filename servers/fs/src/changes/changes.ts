import { lstat, mkdir } from "node:fs/promises";
import { applyEdits, checkEditedSize } from "../edits/apply.ts";
import { unifiedDiff } from "../edits/diff.ts";
import type { Edit } from "../edits/match.ts";
import { withFile } from "../sandbox/open.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { unlessMissing } from "../sandbox/system-errors.ts";
import { requireText } from "../text/format.ts";
import { checkMove, moveWithoutOverwriting } from "./move.ts";
import { save } from "./save.ts";

/** Every change to the disk. They run one at a time, each from checking its paths to its last byte. */
export class Changes {
  readonly #sandbox: Sandbox;

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
  }

  write(requested: string, content: string, signal: AbortSignal): Promise<void> {
    return this.#sandbox.changing(signal, async () => {
      const path = await this.#sandbox.resolve(requested, "create");
      const current = await lstat(path, { bigint: true }).catch(unlessMissing);
      await save(path, Buffer.from(content), current, signal);
    });
  }

  /** Returns the diff. */
  edit(
    requested: string,
    edits: Edit[],
    { dryRun }: { dryRun: boolean },
    signal: AbortSignal,
  ): Promise<string> {
    return this.#sandbox.changing(signal, async () => {
      const path = await this.#sandbox.resolve(requested, dryRun ? "read" : "write");
      const { stats, format, original } = await withFile(path, async (file) => {
        checkEditedSize(file.size);
        return {
          stats: file.stats,
          format: await requireText(file),
          original: await file.handle.readFile(),
        };
      });
      const { bytes, before, after } = await applyEdits(original, format, edits, signal);
      const diff = await unifiedDiff(path, before, after);
      if (!dryRun && !bytes.equals(original)) await save(path, bytes, stats, signal);
      return diff;
    });
  }

  createDirectory(requested: string, signal: AbortSignal): Promise<void> {
    return this.#sandbox.changing(signal, async () => {
      await mkdir(await this.#sandbox.resolve(requested, "create"), { recursive: true });
    });
  }

  /** A link is moved itself, not its target. */
  move(source: string, destination: string, signal: AbortSignal): Promise<void> {
    return this.#sandbox.changing(signal, async () => {
      const from = await this.#sandbox.resolve(source, "write", { keepLastLink: true });
      const to = await this.#sandbox.resolve(destination, "create", { keepLastLink: true });
      await checkMove(this.#sandbox, from, to, signal);
      await moveWithoutOverwriting(from, to);
    });
  }
}

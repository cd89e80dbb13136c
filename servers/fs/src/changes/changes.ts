import { setTimeout } from "node:timers/promises";
import { type Logger, messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import { type Change, type Copies, writeEntry, writeProgress } from "../journal/entry.ts";
import { type Entry, type Journal, MAX_CHANGE_BYTES } from "../journal/journal.ts";
import { pathsOf } from "../journal/record.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { copiesFor, copyToMemory, hashNewContents, lostContents, totalSize } from "./copies.ts";
import { Plan } from "./plan.ts";
import { conclude, recover } from "./recover.ts";
import { isContested } from "./rivals.ts";
import { Run } from "./run.ts";
import { planUndo, type Undone } from "./undo.ts";

const MAX_CONTESTS = 30;
const MAX_PAUSE_MS = 100;

export interface Call {
  signal: AbortSignal;
  /** Returns only once the user has agreed. */
  confirm(question: string): Promise<void>;
  dryRun?: boolean;
}

export interface Outcome<Value> {
  value: Value;
  /** Absent if there is nothing to undo, or no way to. */
  changeId?: string | undefined;
  /** Why the change cannot be undone. */
  warning?: string | undefined;
}

/** What has to be waited for outside the gate, before the change is planned afresh. */
type Delay = { question: string } | "contested";

/** Every change to the disk: plan, journal, apply, commit. They run one at a time. */
export class Changes {
  readonly #sandbox: Sandbox;
  readonly #journal: Journal;
  readonly #log: Logger;

  constructor(sandbox: Sandbox, journal: Journal, log: Logger) {
    this.#sandbox = sandbox;
    this.#journal = journal;
    this.#log = log;
  }

  /** Makes all the steps that `describe` adds to a plan, or none. It may be called more than once. */
  async make<Value>(call: Call, describe: (plan: Plan) => Promise<Value>): Promise<Outcome<Value>> {
    const agreed = new Set<string>();
    for (let contests = 0; contests < MAX_CONTESTS; ) {
      const result = await this.#sandbox.changing(call.signal, () =>
        this.#attempt(call, describe, agreed),
      );
      if (result === "contested") {
        contests += 1;
        await setTimeout(Math.random() * MAX_PAUSE_MS);
      } else if ("question" in result) {
        await call.confirm(`${result.question} Go ahead?`);
        agreed.add(result.question);
      } else return result;
    }
    throw new ToolError("conflict", "Another server is changing the same files.", {
      hint: "Try again later.",
      retryable: true,
    });
  }

  async undo(call: Call, id: string | undefined): Promise<Undone> {
    return (await this.make(call, (plan) => planUndo(plan, this.#journal, id))).value;
  }

  recover(): Promise<void> {
    return this.#sandbox.changing(new AbortController().signal, () =>
      recover(this.#journal, this.#sandbox, this.#log),
    );
  }

  /** Resolves once the change under way has been made or rolled back. */
  idle(): Promise<void> {
    return this.#sandbox.changing(new AbortController().signal, async () => {});
  }

  async #attempt<Value>(
    { signal, dryRun }: Call,
    describe: (plan: Plan) => Promise<Value>,
    agreed: Set<string>,
  ): Promise<Outcome<Value> | Delay> {
    if (!dryRun) await recover(this.#journal, this.#sandbox, this.#log);
    const plan = new Plan(this.#sandbox, signal);
    const value = await describe(plan);
    const { steps, contents, undoes, slices } = plan;
    const warning = undoes ? undefined : sizeWarning(plan);
    if (dryRun || steps.length === 0) return { value, warning };
    if (warning && !agreed.has(warning)) return { question: warning };

    const undoable = !undoes && !warning;
    const change: Change = { id: this.#journal.newId(), steps, contents, undoable, undoes };
    const copies = copiesFor(plan, undoable);
    await hashNewContents(change, slices);
    const entry = await this.#begin(change, copies, plan);
    if ("question" in entry) {
      if (!agreed.has(entry.question)) return entry;
      await copyToMemory(copies, slices);
      await this.#carryOut(change, undefined, plan);
      return { value, warning: entry.question };
    }
    if (isContested(this.#journal, steps)) {
      this.#journal.drop(entry);
      return "contested";
    }
    await this.#carryOut(change, entry, plan);
    return { value, warning, changeId: undoable ? change.id : undefined };
  }

  async #begin(
    change: Change,
    copies: Copies,
    { slices }: Plan,
  ): Promise<Entry | { question: string }> {
    let entry: Entry | undefined;
    try {
      entry = this.#journal.open(change.id);
      change.contents = await writeEntry(entry.folder, change, copies, slices);
      return entry;
    } catch (error) {
      if (entry) this.#journal.drop(entry);
      const code = systemCodeOf(error);
      // A limit on the size of files would stop the change itself too.
      if (!(error instanceof Error && "syscall" in error) || code === "EFBIG") throw error;
      return {
        question: `The journal in ${this.#journal.root} cannot be written (${code}), so this change could not be undone, nor repaired after a crash. --state-dir names another place.`,
      };
    }
  }

  async #carryOut(
    change: Change,
    entry: Entry | undefined,
    { slices, signal }: Plan,
  ): Promise<void> {
    const run = new Run(change, (progress) => entry && writeProgress(entry.folder, progress));
    try {
      signal.throwIfAborted();
      await run.forward(slices);
    } catch (error) {
      const left = await run.back({ afterKill: false }).catch((second: unknown) => {
        throw halfDone(error, `Rolling back failed too: ${messageOf(second)}`);
      });
      if (entry) this.#journal.drop(entry);
      throw left.length === 0
        ? error
        : halfDone(
            error,
            `All was rolled back but what another program changed: ${left.join(", ")}`,
          );
    }
    try {
      if (entry) conclude(this.#journal, entry, change, run);
      else run.sweep();
    } catch (error) {
      // The change stands, and the next recovery tries this again.
      this.#log.warn(`Could not tidy up after change ${change.id}: ${messageOf(error)}`);
    }
  }
}

function sizeWarning(plan: Plan): string | undefined {
  const size = totalSize(lostContents(plan));
  if (size <= MAX_CHANGE_BYTES) return undefined;
  const paths = [
    ...new Set(pathsOf(plan.steps.filter(({ op }) => op === "remove" || op === "replace"))),
  ];
  const named =
    paths.slice(0, 5).join(", ") + (paths.length > 5 ? ` and ${paths.length - 5} more` : "");
  return `This change overwrites or removes ${formatBytes(size)} (${named}). The journal keeps ${formatBytes(MAX_CHANGE_BYTES)} of one change, so it cannot be undone.`;
}

function halfDone(cause: unknown, rest: string): ToolError {
  return new ToolError("conflict", `The change failed: ${messageOf(cause)}\n${rest}`, {
    hint: "Tell the user, and read the files before changing them again.",
    cause,
  });
}

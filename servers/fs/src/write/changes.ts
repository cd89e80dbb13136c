import { setTimeout } from "node:timers/promises";
import { type Logger, systemCodeOf, ToolError } from "@org/mcp-shared";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { sizeWarning } from "./commit/backups.ts";
import { type CommitResult, commitPlan, type Retry } from "./commit/commit.ts";
import { ConflictDetector } from "./commit/conflict-detector.ts";
import { recover } from "./commit/recover.ts";
import type { Journal } from "./journal/journal.ts";
import { Plan } from "./plan/plan.ts";
import { planUndo, type UndoResult } from "./plan/undo.ts";

const MAX_CONFLICTS = 40;
const MAX_PAUSE_MS = 100;

interface Call {
  signal: AbortSignal;
  /** Asks the user a question, and returns only if the user agrees. */
  confirm(question: string): Promise<void>;
  /** Only this caller can undo the change. */
  caller: string | undefined;
  dryRun?: boolean;
}

type Outcome<Value> = CommitResult & { value: Value };

/**
 * Makes every change to the disk, one at a time, in four stages: plan, journal, apply and commit.
 */
export class Changes {
  readonly #sandbox: Sandbox;
  readonly #journal: Journal;
  readonly #log: Logger;

  constructor(sandbox: Sandbox, journal: Journal, log: Logger) {
    this.#sandbox = sandbox;
    this.#journal = journal;
    this.#log = log;
  }

  /**
   * Makes all the steps that `describe` adds to a plan, or none of them. `describe` is called again
   * after a conflict or a question, so it must have no other effect.
   */
  async make<Value>(call: Call, describe: (plan: Plan) => Promise<Value>): Promise<Outcome<Value>> {
    const journal = this.#journal;
    const log = this.#log;
    const confirmed = new Set<string>();
    let movesByCopy = false;
    const tryOnce = async (): Promise<Outcome<Value> | Retry> => {
      if (!call.dryRun) await recover(journal, this.#sandbox, log);
      const conflicts = new ConflictDetector(journal);
      try {
        const plan = new Plan(this.#sandbox, call.signal, movesByCopy);
        const value = await describe(plan);
        if (call.dryRun || plan.steps.length === 0) return { value, warning: sizeWarning(plan) };
        const result = await commitPlan(plan, {
          journal,
          conflicts,
          log,
          confirmed,
          caller: call.caller,
        });
        return result === "conflict" || "question" in result ? result : { ...result, value };
      } catch (error) {
        const changed = error instanceof ToolError && error.details?.changed;
        if (typeof changed === "string" && conflicts.hasConflict(changed)) return "conflict";
        // Two mounts of one disk look like one file system until a rename between them fails. The
        // change is then planned again, with copies in place of renames.
        if (systemCodeOf(error) !== "EXDEV" || movesByCopy) throw error;
        movesByCopy = true;
        return tryOnce();
      }
    };

    // The pause and the question happen outside the lock, so that other calls can run meanwhile.
    for (let conflictCount = 0; conflictCount < MAX_CONFLICTS; ) {
      const result = await this.#sandbox.changing(call.signal, tryOnce);
      if (result === "conflict") {
        conflictCount += 1;
        await setTimeout(Math.random() * MAX_PAUSE_MS);
      } else if ("question" in result) {
        await call.confirm(result.question);
        confirmed.add(result.question);
      } else return result;
    }
    throw new ToolError("conflict", "Another server is changing the same files.", {
      hint: "Try again later.",
      retryable: true,
    });
  }

  async undo(call: Call, id: string | undefined): Promise<UndoResult> {
    return (await this.make(call, (plan) => planUndo(plan, this.#journal, id, call.caller))).value;
  }

  recover(): Promise<void> {
    return this.#withWriteLock(() => recover(this.#journal, this.#sandbox, this.#log));
  }

  /** Resolves once the running change, if there is one, is committed or rolled back. */
  idle(): Promise<void> {
    return this.#withWriteLock(() => Promise.resolve());
  }

  #withWriteLock(work: () => Promise<void>): Promise<void> {
    return this.#sandbox.changing(new AbortController().signal, work);
  }
}

import { setTimeout } from "node:timers/promises";
import { type Logger, systemCodeOf, ToolError } from "@org/mcp-shared";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { sizeWarning } from "./commit/backups.ts";
import { type CommitResult, commitPlan, type Retry } from "./commit/commit.ts";
import { type Conflict, ConflictDetector } from "./commit/conflict-detector.ts";
import { recover } from "./commit/recover.ts";
import { type ListedChange, listChanges } from "./history.ts";
import type { Journal } from "./journal/journal.ts";
import { hasStalled } from "./journal/owner.ts";
import { Ticket } from "./journal/ticket.ts";
import { Plan } from "./plan/plan.ts";
import { planUndo, type UndoResult } from "./plan/undo.ts";

const MAX_CONFLICTS = 200;
const MAX_PAUSE_MS = 20;
/** How often an idle server looks for a change whose server has died. */
const RECOVERY_INTERVAL_MS = 2000;

interface Call {
  signal: AbortSignal;
  /** Asks the user a question, and returns only if the user agrees. */
  confirm(question: string): Promise<void>;
  /** Only this caller can undo the change. */
  caller: string | undefined;
  dryRun?: boolean;
}

/** What a call keeps from one attempt to the next. */
interface Attempts<Value> {
  call: Call;
  describe(plan: Plan): Promise<Value>;
  ticket: Ticket;
  /** The questions that the user has answered with yes. */
  confirmed: Set<string>;
  movesByCopy: boolean;
}

type Outcome<Value> = CommitResult & { value: Value };

/**
 * Makes every change to the disk, one at a time, in four stages: plan, journal, apply and commit.
 */
export class Changes {
  readonly #sandbox: Sandbox;
  readonly #journal: Journal;
  readonly #log: Logger;
  readonly #recoveryTimer: NodeJS.Timeout;
  /** The ids of the interrupted changes that the last recovery had to leave. */
  #unrecovered = new Set<string>();

  constructor(sandbox: Sandbox, journal: Journal, log: Logger) {
    this.#sandbox = sandbox;
    this.#journal = journal;
    this.#log = log;
    this.#recoveryTimer = setInterval(() => this.#recoverIfNeeded(), RECOVERY_INTERVAL_MS).unref();
  }

  /**
   * Makes all the steps that `describe` adds to a plan, or none of them. `describe` is called again
   * after a conflict or a question, so it must have no other effect.
   */
  async make<Value>(call: Call, describe: (plan: Plan) => Promise<Value>): Promise<Outcome<Value>> {
    const ticket = new Ticket(this.#journal.root);
    const attempts = { call, describe, ticket, confirmed: new Set<string>(), movesByCopy: false };
    try {
      // The wait and the question happen outside the lock, so that other calls can run meanwhile.
      for (let count = 0; count < MAX_CONFLICTS; count++) {
        const result = await this.#sandbox.changing(call.signal, () => this.#attempt(attempts));
        if ("conflict" in result) await this.#awaitTurn(result.conflict, ticket, call.signal);
        else if ("question" in result) {
          ticket.release();
          await call.confirm(result.question);
          attempts.confirmed.add(result.question);
        } else return result;
      }
      throw busyError("Another server is changing the same files.");
    } finally {
      ticket.release();
    }
  }

  async undo(call: Call, id: string | undefined): Promise<UndoResult> {
    return (await this.make(call, (plan) => planUndo(plan, this.#journal, id, call.caller))).value;
  }

  /** Lists the latest `count` changes, or with `path`, the latest at or below that path. */
  async list(
    { caller, signal }: Pick<Call, "caller" | "signal">,
    path: string | undefined,
    count: number,
  ): Promise<ListedChange[]> {
    const within =
      path === undefined ? undefined : await this.#sandbox.reading(path, (real) => real);
    return listChanges(this.#journal, this.#sandbox, { caller, within, count }, signal);
  }

  recover(): Promise<void> {
    return this.#withWriteLock(() => this.#recover());
  }

  /** Resolves once the running change, if there is one, is committed or rolled back. */
  close(): Promise<void> {
    clearInterval(this.#recoveryTimer);
    return this.#withWriteLock(async () => this.#journal.storeUnjournaled());
  }

  async #attempt<Value>(attempts: Attempts<Value>): Promise<Outcome<Value> | Retry> {
    const { call, ticket, confirmed } = attempts;
    const journal = this.#journal;
    await this.#recover();
    const plan = new Plan(this.#sandbox, call.signal, attempts.movesByCopy);
    const conflicts = new ConflictDetector(journal, plan, this.#unrecovered);
    let value: Value;
    try {
      value = await attempts.describe(plan);
    } catch (error) {
      // The error may describe another server's half-applied change, and not the files as they are.
      const conflict = call.signal.aborted ? undefined : conflicts.find();
      if (conflict) return { conflict };
      throw error;
    }
    if (call.dryRun || plan.steps.length === 0) {
      const conflict = conflicts.find();
      return conflict ? { conflict } : { value, warning: sizeWarning(plan) };
    }
    const paths = plan.dependencies();
    if (ticket.findEarlier(paths)) return { conflict: { paths } };
    try {
      const context = { journal, conflicts, log: this.#log, confirmed, caller: call.caller };
      const result = await commitPlan(plan, context);
      return "conflict" in result || "question" in result ? result : { ...result, value };
    } catch (error) {
      // Two mounts of one disk look like one file system until a rename between them fails. The
      // change is then planned again, with copies in place of renames.
      if (systemCodeOf(error) !== "EXDEV" || attempts.movesByCopy) throw error;
      attempts.movesByCopy = true;
      return this.#attempt(attempts);
    }
  }

  /** Joins the queue, and waits for the running change and for the calls that came earlier. */
  async #awaitTurn(
    { paths, running }: Conflict,
    ticket: Ticket,
    signal: AbortSignal,
  ): Promise<void> {
    const pauseWhile = async (isBlocked: () => boolean): Promise<void> => {
      do {
        await setTimeout(Math.random() * MAX_PAUSE_MS);
        signal.throwIfAborted();
      } while (isBlocked());
    };
    ticket.take(paths);
    await pauseWhile(() => this.#isRunning(running));
    for (let name = ticket.findEarlier(paths); name; name = ticket.findEarlier(paths)) {
      const earlier = name;
      await pauseWhile(() => ticket.isWaiting(earlier));
    }
  }

  /** Whether another server is working on the change `id`. Throws if that server has stalled. */
  #isRunning(id: string | undefined): boolean {
    const entry = this.#journal.unfinished().find((each) => each.id === id);
    if (!entry?.isBusy) return false;
    if (!hasStalled(entry.lastActivityMs)) return true;
    throw busyError("Another server is changing the same files, and has stopped making progress.");
  }

  async #recover(): Promise<void> {
    this.#unrecovered = await recover(this.#journal, this.#sandbox, this.#log);
  }

  #recoverIfNeeded(): void {
    this.#journal.storeUnjournaled();
    const isNeeded = this.#journal
      .unfinished()
      .some(({ id, isBusy, isOwn }) => !isBusy && !isOwn && !this.#unrecovered.has(id));
    if (isNeeded) void this.recover();
  }

  #withWriteLock(work: () => Promise<void>): Promise<void> {
    return this.#sandbox.changing(new AbortController().signal, work);
  }
}

function busyError(message: string): ToolError {
  return new ToolError("conflict", message, {
    hint: "Nothing was changed. Try again later.",
    retryable: true,
  });
}

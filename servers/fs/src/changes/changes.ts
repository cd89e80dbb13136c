import { setTimeout } from "node:timers/promises";
import { type Logger, systemCodeOf, ToolError } from "@org/mcp-shared";
import type { Journal } from "../journal/journal.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { attempt, type Receipt, type Setback } from "./attempt.ts";
import { sizeWarning } from "./copies.ts";
import { Plan } from "./plan.ts";
import { recover } from "./recover.ts";
import { Rivals } from "./rivals.ts";
import { planUndo, type Undone } from "./undo.ts";

const MAX_CONTESTS = 40;
const MAX_PAUSE_MS = 100;

interface Call {
  signal: AbortSignal;
  /** Returns only once the user has agreed. */
  confirm(question: string): Promise<void>;
  /** Only this caller can undo the change. */
  caller: string | undefined;
  dryRun?: boolean;
}

type Outcome<Value> = Receipt & { value: Value };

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

  /** Makes all the steps that `describe` adds to a plan, or none. It may call that more than once. */
  async make<Value>(call: Call, describe: (plan: Plan) => Promise<Value>): Promise<Outcome<Value>> {
    const [journal, log, agreed] = [this.#journal, this.#log, new Set<string>()];
    let movesByCopy = false;
    const once = async (): Promise<Outcome<Value> | Setback> => {
      if (!call.dryRun) await recover(journal, this.#sandbox, log);
      const rivals = new Rivals(journal);
      try {
        const plan = new Plan(this.#sandbox, call.signal, movesByCopy);
        const value = await describe(plan);
        if (call.dryRun || plan.steps.length === 0) return { value, warning: sizeWarning(plan) };
        const result = await attempt(plan, { journal, rivals, log, agreed, caller: call.caller });
        return result === "contested" || "question" in result ? result : { ...result, value };
      } catch (error) {
        const changed = error instanceof ToolError && error.details?.changed;
        if (typeof changed === "string" && rivals.haveChanged(changed)) return "contested";
        // Two mounts of one disk look like one file system, until a rename between them fails.
        if (systemCodeOf(error) !== "EXDEV" || movesByCopy) throw error;
        movesByCopy = true;
        return once();
      }
    };

    // All waiting is done outside the gate, so that other calls go on.
    for (let contests = 0; contests < MAX_CONTESTS; ) {
      const result = await this.#sandbox.changing(call.signal, once);
      if (result === "contested") {
        contests += 1;
        await setTimeout(Math.random() * MAX_PAUSE_MS);
      } else if ("question" in result) {
        await call.confirm(result.question);
        agreed.add(result.question);
      } else return result;
    }
    throw new ToolError("conflict", "Another server is changing the same files.", {
      hint: "Try again later.",
      retryable: true,
    });
  }

  async undo(call: Call, id: string | undefined): Promise<Undone> {
    return (await this.make(call, (plan) => planUndo(plan, this.#journal, id, call.caller))).value;
  }

  recover(): Promise<void> {
    return this.#alone(() => recover(this.#journal, this.#sandbox, this.#log));
  }

  /** Resolves once the change under way has been made or rolled back. */
  idle(): Promise<void> {
    return this.#alone(() => Promise.resolve());
  }

  #alone(work: () => Promise<void>): Promise<void> {
    return this.#sandbox.changing(new AbortController().signal, work);
  }
}

import { type ChildProcess, fork } from "node:child_process";
import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import type { EngineSetup } from "../../engine/engine.ts";
import { Pool, type PoolMember } from "../../engine/pool.ts";
import { type Job, MAX_MEMORY_BYTES, OUT_OF_MEMORY, type Outcome } from "./messages.ts";

const MAX_STDERR_LENGTH = 2000;

/** The server's handle on one child process, which runs one job at a time. */
export class Runner implements PoolMember {
  readonly #child: ChildProcess;
  #pending: { resolve(outcome: Outcome): void; reject(error: unknown): void } | undefined;
  #stderr = "";
  #exitReason: ToolError | undefined;

  constructor() {
    this.#child = fork(new URL("./runner.entry.js", import.meta.url), [String(process.pid)], {
      execArgv: [],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#child.stderr?.on("data", (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk).slice(-MAX_STDERR_LENGTH);
    });
    this.#child.on("message", (outcome: Outcome) => this.#pending?.resolve(outcome));
    this.#child.on("error", (error) => this.#end(this.#toExitError(error.message)));
    this.#child.on("close", (code, signal) => this.#end(this.#toExitError(signal ?? code)));
  }

  get isAlive(): boolean {
    return this.#exitReason === undefined;
  }

  run(job: Job): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (this.#exitReason) return reject(this.#exitReason);
      this.#pending = { resolve, reject };
      this.#child.send(job);
    });
  }

  async stop(): Promise<void> {
    this.#end(new ToolError("timeout", "The query was stopped."));
  }

  #end(reason: ToolError): void {
    this.#exitReason ??= reason;
    this.#child.kill("SIGKILL");
    this.#pending?.reject(this.#exitReason);
  }

  #toExitError(status: string | number | null): ToolError {
    if (this.#stderr.includes(OUT_OF_MEMORY)) {
      return new ToolError(
        "too_large",
        `The query needed more than ${formatBytes(MAX_MEMORY_BYTES)} of memory.`,
        { hint: "Filter earlier, or build smaller values." },
      );
    }
    return new ToolError(
      "upstream_unavailable",
      `The SQLite process ended (${status}). ${this.#stderr}`.trim(),
      { hint: "Call again: a new process takes its place." },
    );
  }
}

export type RunnerPool = Pool<Runner>;

const pools = new WeakMap<EngineSetup, RunnerPool>();

/** All SQLite sources of a server share one pool, so more sources do not mean more processes. */
export function sharedRunnerPool(setup: EngineSetup): RunnerPool {
  const existing = pools.get(setup);
  if (existing) return existing;
  const pool = new Pool(async () => new Runner());
  setup.onClose(() => pool.close());
  pools.set(setup, pool);
  return pool;
}

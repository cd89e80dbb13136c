import { type ChildProcess, fork } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import type { EngineSetup } from "../../engine/engine.ts";
import { Pool, type PoolMember } from "../../engine/pool.ts";
import { hasLog } from "./log-file.ts";
import { type Job, MAX_MEMORY_BYTES, OUT_OF_MEMORY, type Outcome } from "./messages.ts";

const MAX_STDERR_LENGTH = 2000;
/** How long a child may take to close a file before it is killed. */
const CLOSE_TIMEOUT_MS = 2000;

/** The server's handle on one child process, which runs one job at a time. */
export class Runner implements PoolMember {
  readonly #child: ChildProcess;
  #pending: { resolve(outcome: Outcome): void; reject(error: unknown): void } | undefined;
  /** The file that the child opened last. */
  #path: string | undefined;
  #stopping: Promise<void> | undefined;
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
    this.#child.on("message", (outcome: Outcome) => {
      this.#pending?.resolve(outcome);
      this.#pending = undefined;
    });
    this.#child.on("error", (error) => this.#end(this.#toExitError(error.message)));
    this.#child.on("close", (code, signal) => {
      this.#end(this.#toExitError(signal ?? code));
      void this.stop();
    });
  }

  get isAlive(): boolean {
    return !this.#exitReason && !this.#stopping;
  }

  run(job: Job): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (this.#exitReason) return reject(this.#exitReason);
      this.#pending = { resolve, reject };
      if ("path" in job && job.kind !== "close") this.#path = job.path;
      this.#child.send(job);
    });
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#closeAndKill();
    return this.#stopping;
  }

  /** Ends the child, and sees to it that no write-ahead log stays beside the user's file. */
  async #closeAndKill(): Promise<void> {
    const path = this.#path;
    const isIdle = !this.#pending && !this.#exitReason;
    if (path !== undefined && isIdle && hasLog(path)) await this.#close(path);
    this.#end(new ToolError("timeout", "The query was stopped."));
    if (path === undefined || isIdle || !hasLog(path)) return;
    // A child that is killed at work cannot close its file, so a new child tidies up.
    const successor = new Runner();
    await successor.#close(path);
    await successor.stop();
  }

  async #close(path: string): Promise<void> {
    const closed = this.run({ kind: "close", path }).catch(() => {});
    await Promise.race([closed, sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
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

import { type ChildProcess, fork } from "node:child_process";
import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import { Pool, type Pooled } from "../sql/pool.ts";
import { type Job, MAX_MEMORY_BYTES, OUT_OF_MEMORY, type Outcome } from "./messages.ts";

const STDERR_KEPT = 2000;

/** One child process, which runs one job at a time. */
export class Runner implements Pooled {
  readonly #child: ChildProcess;
  #pending: { resolve(outcome: Outcome): void; reject(error: unknown): void } | undefined;
  #stderr = "";
  #ending: ToolError | undefined;

  constructor() {
    this.#child = fork(new URL("./runner.entry.js", import.meta.url), [String(process.pid)], {
      execArgv: [],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#child.stderr?.on("data", (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk).slice(-STDERR_KEPT);
    });
    this.#child.on("message", (outcome: Outcome) => this.#pending?.resolve(outcome));
    this.#child.on("error", (error) => this.#end(this.#explainExit(error.message)));
    this.#child.on("close", (code, signal) => this.#end(this.#explainExit(signal ?? code)));
  }

  get isAlive(): boolean {
    return this.#ending === undefined;
  }

  run(job: Job): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (this.#ending) return reject(this.#ending);
      this.#pending = { resolve, reject };
      this.#child.send(job);
    });
  }

  async stop(): Promise<void> {
    this.#end(new ToolError("timeout", "The query was stopped."));
  }

  #end(reason: ToolError): void {
    this.#ending ??= reason;
    this.#child.kill("SIGKILL");
    this.#pending?.reject(this.#ending);
  }

  #explainExit(status: string | number | null): ToolError {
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

/** The children that all SQLite sources share. */
export class RunnerPool extends Pool<Runner> {
  constructor() {
    super(async () => new Runner());
  }
}

import { type ChildProcess, fork } from "node:child_process";
import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import { type Job, MAX_MEMORY_BYTES, OUT_OF_MEMORY, type Outcome } from "./messages.ts";

const STDERR_KEPT = 2000;

/** One child process, which runs one job at a time. */
export class Runner {
  readonly #child: ChildProcess;
  #pending: { resolve(outcome: Outcome): void; reject(error: unknown): void } | undefined;
  #stderr = "";
  #isAlive = true;

  constructor() {
    this.#child = fork(new URL("./runner.entry.js", import.meta.url), [String(process.pid)], {
      execArgv: [],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#child.stderr?.on("data", (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk).slice(-STDERR_KEPT);
    });
    this.#child.on("message", (outcome: Outcome) => this.#pending?.resolve(outcome));
    this.#child.on("error", (error) => this.kill(error));
    this.#child.on("close", (code, signal) => this.kill(this.#explainExit(signal ?? code)));
  }

  get isAlive(): boolean {
    return this.#isAlive;
  }

  async run(job: Job, signal: AbortSignal): Promise<Outcome> {
    signal.throwIfAborted();
    const stop = (): void => this.kill(signal.reason);
    signal.addEventListener("abort", stop);
    try {
      return await new Promise((resolve, reject) => {
        this.#pending = { resolve, reject };
        this.#child.send(job);
      });
    } finally {
      this.#pending = undefined;
      signal.removeEventListener("abort", stop);
    }
  }

  kill(reason?: unknown): void {
    this.#isAlive = false;
    this.#child.kill("SIGKILL");
    this.#pending?.reject(reason);
  }

  #explainExit(status: string | number | null): ToolError {
    if (this.#stderr.includes(OUT_OF_MEMORY)) {
      return new ToolError(
        "too_large",
        `The query needed more than ${formatBytes(MAX_MEMORY_BYTES)} of memory.`,
        {
          hint: "Filter earlier, or build smaller values.",
        },
      );
    }
    return new ToolError(
      "upstream_unavailable",
      `The SQLite process ended (${status}). ${this.#stderr}`.trim(),
      {
        hint: "Call again: a new process takes its place.",
      },
    );
  }
}

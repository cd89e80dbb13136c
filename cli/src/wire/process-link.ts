import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { type Line, LineSplitter } from "@org/mcp-shared/lines";
import { MAX_MESSAGE_BYTES } from "../target/protocol.ts";
import { readServerLog } from "../target/server-log.ts";
import type { ProcessTarget } from "../target/target.ts";
import { startProcess } from "./spawn.ts";

const KILL_AFTER_MS = 1000;
const LINGER_MS = 500;

/** Lines to and from a server's process, whatever they hold. */
export class ProcessLink {
  /** Says how the server ended, once all its output has been read. Fails if it never started. */
  readonly gone: Promise<string>;
  readonly #child: Promise<ChildProcessWithoutNullStreams>;

  constructor(target: ProcessTarget, receive: (line: Line) => void, onLog: (line: string) => void) {
    this.#child = startProcess(target);
    this.gone = this.#child.then((child) => {
      const lines = new LineSplitter(MAX_MESSAGE_BYTES);
      const pass = (chunk: Buffer): void => {
        for (const line of lines.push(chunk)) receive(line);
      };
      child.stdout.on("data", pass).on("end", () => pass(Buffer.from("\n")));
      readServerLog(target, child.stderr, onLog);
      // A process that it left behind may hold the other ends.
      child.once("exit", () => setTimeout(() => hangUp(child), LINGER_MS).unref());
      return new Promise((resolve) =>
        child.once("close", (code, signal) => resolve(`the server exited (${signal ?? code})`)),
      );
    });
  }

  /** Fails if the server cannot be started. */
  get started(): Promise<unknown> {
    return this.#child;
  }

  async send(body: Buffer): Promise<void> {
    (await this.#child).stdin.write(`${body}\n`);
  }

  /** Closes stdin as a host does, and tells whether the server then leaves in time. */
  async leavesWithin(milliseconds: number): Promise<boolean> {
    (await this.#child).stdin.end();
    return Promise.race([this.gone.then(() => true), sleep(milliseconds, false, { ref: false })]);
  }

  /** Ends the server, unless it leaves by itself within `graceMs` of its stdin closing. */
  async close(graceMs = 0): Promise<void> {
    const child = await this.#child.catch(() => undefined);
    if (!child || (await this.leavesWithin(graceMs))) return;
    child.kill("SIGTERM");
    if (await this.leavesWithin(KILL_AFTER_MS)) return;
    child.kill("SIGKILL");
    hangUp(child);
    await this.gone;
  }
}

function hangUp({ stdout, stderr }: ChildProcessWithoutNullStreams): void {
  stdout.destroy();
  stderr.destroy();
}

import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { type Line, LineSplitter } from "@org/mcp-shared/lines";
import { MAX_MESSAGE_BYTES } from "../protocol/message.ts";
import { readServerLog } from "./server-log.ts";
import { startProcess } from "./spawn.ts";
import type { ProcessTarget } from "./target.ts";

const KILL_AFTER_MS = 1000;
const DRAIN_MS = 500;

/**
 * Starts a server's process and exchanges raw lines with it, whether or not they are valid JSON.
 */
export class ProcessConnection {
  /**
   * Says how the server exited, after all its output has been read. Rejects if it never started.
   */
  readonly exited: Promise<string>;
  readonly #child: Promise<ChildProcessWithoutNullStreams>;

  constructor(target: ProcessTarget, receive: (line: Line) => void, onLog: (line: string) => void) {
    this.#child = startProcess(target);
    this.exited = this.#child.then((child) => {
      const lines = new LineSplitter(MAX_MESSAGE_BYTES);
      const onData = (chunk: Buffer): void => {
        for (const line of lines.push(chunk)) receive(line);
      };
      child.stdout.on("data", onData).on("end", () => onData(Buffer.from("\n")));
      readServerLog(target, child.stderr, onLog);
      // A process that the server left behind may keep the pipes open, so they are closed here.
      child.once("exit", () => setTimeout(() => closePipes(child), DRAIN_MS).unref());
      return new Promise((resolve) =>
        child.once("close", (code, signal) => resolve(`the server exited (${signal ?? code})`)),
      );
    });
  }

  /** Rejects if the server cannot be started. */
  get started(): Promise<unknown> {
    return this.#child;
  }

  async send(body: Buffer): Promise<void> {
    (await this.#child).stdin.write(`${body}\n`);
  }

  /** Closes stdin as a host does, and returns whether the server then exits in time. */
  async exitsWithin(milliseconds: number): Promise<boolean> {
    (await this.#child).stdin.end();
    return Promise.race([this.exited.then(() => true), sleep(milliseconds, false, { ref: false })]);
  }

  /** Closes stdin, and kills the server unless it exits by itself within `graceMs`. */
  async close(graceMs = 0): Promise<void> {
    const child = await this.#child.catch(() => undefined);
    if (!child || (await this.exitsWithin(graceMs))) return;
    child.kill("SIGTERM");
    if (await this.exitsWithin(KILL_AFTER_MS)) return;
    child.kill("SIGKILL");
    closePipes(child);
    await this.exited;
  }
}

function closePipes({ stdout, stderr }: ChildProcessWithoutNullStreams): void {
  stdout.destroy();
  stderr.destroy();
}

import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeLine } from "../terminal/text.ts";
import { createMasker, type Target } from "./target.ts";

const MAX_LINES = 20;
const LINE_WIDTH = 1000;

/** Keeps the last lines of a server's stderr, to show them if they can explain a failure. */
export class ServerLog {
  #lines: string[] = [];

  add(line: string): void {
    this.#lines = [...this.#lines.slice(1 - MAX_LINES), safeLine(line, LINE_WIDTH)];
  }

  show(): void {
    for (const line of this.#lines.splice(0)) printNote(stderrColors.dim(line));
  }
}

/**
 * Passes on each line of stderr with secrets masked. A failing server often prints its settings.
 */
export function readServerLog(
  target: Target,
  stderr: Readable,
  onLine: (line: string) => void,
): void {
  const masker = createMasker(target);
  createInterface(stderr).on("line", (line) => onLine(masker.text(line)));
}

import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { maskerFor } from "../secrets/masker.ts";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeLine } from "../terminal/safe-text.ts";
import type { Target } from "./target.ts";

const KEPT_LINES = 20;
const LINE_WIDTH = 1000;

/** The end of a server's stderr, held back until it is needed to explain a failure. */
export class ServerLog {
  #lines: string[] = [];

  add(line: string): void {
    this.#lines = [...this.#lines.slice(1 - KEPT_LINES), safeLine(line, LINE_WIDTH)];
  }

  show(): void {
    for (const line of this.#lines.splice(0)) printNote(stderrColors.dim(line));
  }
}

/** Passes on each line of a server's stderr, masked: one that fails often prints its settings. */
export function readServerLog(
  target: Target,
  stderr: Readable,
  onLine: (line: string) => void,
): void {
  const masker = maskerFor(target);
  createInterface(stderr).on("line", (line) => onLine(masker.text(line)));
}

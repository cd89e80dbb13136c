import { printNote, stderrColors } from "../terminal/output.ts";
import { safeLine } from "../terminal/safe-text.ts";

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

import type { Progress } from "@modelcontextprotocol/client";
import picocolors from "picocolors";
import { safeLine, safeText } from "./text.ts";

export type Colors = ReturnType<typeof picocolors.createColors>;

const ERASE_LINE = "\r\x1b[K";

function colorsFor(stream: NodeJS.WriteStream): Colors {
  return picocolors.createColors(stream.isTTY === true && stream.hasColors());
}

export const colors: Colors = colorsFor(process.stdout);
export const stderrColors: Colors = colorsFor(process.stderr);

/** Prints a line of the result. The caller must pass any text from a server through `safeText`. */
export function print(line = ""): void {
  process.stdout.write(`${line}\n`);
}

/** Prints a line that is for the user, and is not part of the result. */
export function printNote(line: string): void {
  process.stderr.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(safeText(JSON.stringify(value, null, 2)));
}

/** Waits until all output has been written, because `process.exit` does not wait. */
export async function flushOutput(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((resolve) => stream.write("", resolve));
  }
}

/** On a terminal, each report overwrites the last. Elsewhere, each report gets its own line. */
export function showProgress({ progress, total, message = "" }: Progress): void {
  const amount = total ? `${Math.round((100 * progress) / total)}%` : progress;
  const line = safeLine(`[${amount}] ${message}`, (process.stderr.columns || 200) - 1);
  if (process.stderr.isTTY) process.stderr.write(ERASE_LINE + stderrColors.dim(line));
  else printNote(line);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(ERASE_LINE);
}

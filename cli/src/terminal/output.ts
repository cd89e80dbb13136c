import picocolors from "picocolors";
import { safeText } from "./safe-text.ts";

export type Colors = ReturnType<typeof picocolors.createColors>;

function colorsFor(stream: NodeJS.WriteStream): Colors {
  return picocolors.createColors(stream.isTTY === true && stream.hasColors());
}

export const colors: Colors = colorsFor(process.stdout);
export const stderrColors: Colors = colorsFor(process.stderr);

/** A line of the result. Whatever a server wrote must have been through `safeText`. */
export function print(line = ""): void {
  process.stdout.write(`${line}\n`);
}

/** A line for the user that is no part of the result. */
export function printNote(line: string): void {
  process.stderr.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(safeText(JSON.stringify(value, null, 2)));
}

/** Waits until all that was printed has left, as `process.exit` does not. */
export async function flushOutput(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((resolve) => stream.write("", resolve));
  }
}

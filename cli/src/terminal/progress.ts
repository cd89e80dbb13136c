import type { Progress } from "@modelcontextprotocol/client";
import { printNote, stderrColors } from "./output.ts";
import { safeLine } from "./safe-text.ts";

const ERASE_LINE = "\r\x1b[K";

/** On a terminal one line is rewritten. Elsewhere each report is a line of its own. */
export function showProgress({ progress, total, message = "" }: Progress): void {
  const amount = total ? `${Math.round((100 * progress) / total)}%` : progress;
  const line = safeLine(`[${amount}] ${message}`, (process.stderr.columns || 200) - 1);
  if (process.stderr.isTTY) process.stderr.write(ERASE_LINE + stderrColors.dim(line));
  else printNote(line);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(ERASE_LINE);
}

import { constants } from "node:os";
import { flushOutput } from "../terminal/output.ts";

/** How the tap must end: with an exit code, or by a signal. */
export type ExitStatus = number | NodeJS.Signals;

export const EXIT_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/**
 * Ends the tap's process, so that the host sees the same exit code or signal as without the tap.
 */
export async function exitWith(status: ExitStatus): Promise<never> {
  await flushOutput();
  if (typeof status === "number") process.exit(status);
  process.kill(process.pid, status);
  // Node ignores a few signals. For those, the tap exits with the code that a shell would report.
  process.exit(128 + constants.signals[status]);
}

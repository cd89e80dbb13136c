import { traceOf } from "../../util/log.ts";
import type { Runtime } from "./runtime.ts";

/** How one transport ends. */
interface Ending {
  /** Sends the last replies and closes the runtime. */
  finish(): Promise<void>;
  /** How long calls may go on after the first signal. A second one does not wait. */
  signalGraceMs: number;
  /** How long replies and clean-up may take once the calls have been stopped. */
  forcedExitMs: number;
}

/** Ends the process on a signal or a fault. Returns the way to do so for another reason. */
export function arrangeShutdown<Services>(
  runtime: Runtime<Services>,
  { finish, signalGraceMs, forcedExitMs }: Ending,
): (graceMs: number) => void {
  const { log } = runtime;
  let isClosing = false;
  const shutDown = (graceMs: number): void => {
    setTimeout(() => runtime.stopCalls(), graceMs);
    setTimeout(() => process.exit(), graceMs + forcedExitMs);
    if (!isClosing) void finish().then(() => process.exit());
    isClosing = true;
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => shutDown(isClosing ? 0 : signalGraceMs));
  }

  // Whoever closes stderr has not asked the server to stop.
  process.stderr.on("error", () => undefined);
  // Node's own report of these two would show secrets.
  process.on("unhandledRejection", (reason) => log.error("Unhandled rejection", traceOf(reason)));
  process.on("uncaughtException", (error) => {
    log.error("Uncaught exception", traceOf(error));
    // The state is now unknown, so the server does not go on.
    process.exitCode = 1;
    shutDown(0);
  });
  return shutDown;
}

import { errorFields } from "../../util/log.ts";
import type { Runtime } from "./runtime.ts";

/** How much longer the exit waits for a clean-up that must finish, such as a rollback. */
const MAX_ESSENTIAL_MS = 60_000;

/** How a transport shuts down. */
interface ShutdownOptions {
  /** Sends the last replies and closes the runtime. */
  finish(): Promise<void>;
  /**
   * How long running calls may continue after the first signal. A second signal stops them at once.
   */
  signalGraceMs: number;
  /** How long replies and clean-up may take once the calls have been stopped. */
  forcedExitMs: number;
}

/**
 * Shuts the process down on a signal or an uncaught exception. Returns a function that starts the
 * same shutdown.
 */
export function handleShutdown<Services>(
  runtime: Runtime<Services>,
  { finish, signalGraceMs, forcedExitMs }: ShutdownOptions,
): (graceMs: number) => void {
  const { log } = runtime;
  let isClosing = false;
  const forceExit = (): void => {
    setTimeout(() => process.exit(), MAX_ESSENTIAL_MS);
    void runtime.closeEssential().then(() => process.exit());
  };
  const shutDown = (graceMs: number): void => {
    setTimeout(() => runtime.stopCalls(), graceMs);
    setTimeout(forceExit, graceMs + forcedExitMs);
    if (!isClosing) void finish().then(() => process.exit());
    isClosing = true;
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => shutDown(isClosing ? 0 : signalGraceMs));
  }

  // A host that closes stderr has not asked the server to stop.
  process.stderr.on("error", () => undefined);
  // These errors go through the logger, because Node's own report would not mask secrets.
  process.on("unhandledRejection", (reason) =>
    log.error("Unhandled rejection", errorFields(reason)),
  );
  process.on("uncaughtException", (error) => {
    log.error("Uncaught exception", errorFields(error));
    // The state of the process is now unknown, so the server must not continue.
    process.exitCode = 1;
    shutDown(0);
  });
  return shutDown;
}

import { type Logger, traceOf } from "./log.ts";

/** Logs what nothing else caught, without secrets, which Node's own report would show. */
export function catchFaults(log: Logger, shutDown: () => void): void {
  // Whoever closes stderr has not asked the server to stop.
  process.stderr.on("error", () => undefined);
  process.on("unhandledRejection", (reason) => log.error("Unhandled rejection", traceOf(reason)));
  // The state is now unknown, so the server does not go on.
  process.on("uncaughtException", (error) => {
    log.error("Uncaught exception", traceOf(error));
    process.exitCode = 1;
    shutDown();
  });
}

import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { startProcess } from "../connection/spawn.ts";
import type { ProcessTarget } from "../connection/target.ts";
import { EXIT_SIGNALS, type ExitStatus } from "./exit.ts";
import type { Recorder } from "./recorder.ts";

const FORWARDED_SIGNALS = [...EXIT_SIGNALS, "SIGUSR2"] as const;
const DRAIN_MS = 500;

/**
 * Runs the server for the host, and passes its bytes, signals and exit status through unchanged.
 */
export async function tapProcess(target: ProcessTarget, recorder: Recorder): Promise<ExitStatus> {
  const child = await startProcess(target);
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);

  // The pipes are set up first, so that each chunk is forwarded before the recorder gets it.
  process.stdin.pipe(child.stdin);
  const outputs = [relay(child.stdout, process.stdout), relay(child.stderr, process.stderr)];
  process.stdin.on("data", (chunk: Buffer) => recorder.record("client-to-server", chunk));
  child.stdout.on("data", (chunk: Buffer) => recorder.record("server-to-client", chunk));
  process.stdin.on("error", () => child.stdin.end());

  const exitStatus = await new Promise<ExitStatus>((resolve) =>
    child.once("exit", (code, signal) => resolve(signal ?? code ?? 1)),
  );
  for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  await Promise.all(outputs.map((drain) => drain()));
  return exitStatus;
}

/**
 * Pipes an output of the server to the host. The returned function waits for the remaining output.
 */
function relay(source: Readable, sink: Writable): () => Promise<void> {
  const closed = new Promise<void>((resolve) => source.once("close", resolve));
  source.pipe(sink, { end: false });
  // If the host stops reading, the server must see a broken pipe, as it would without the tap.
  sink.on("error", () => source.destroy());
  return async () => {
    // A process that the server left behind may hold the pipe open for ever.
    let wasPaused: boolean;
    do {
      wasPaused = source.isPaused();
      await Promise.race([closed, sleep(DRAIN_MS)]);
    } while (!source.closed && (wasPaused || source.isPaused()));
  };
}

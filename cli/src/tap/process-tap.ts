import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProcessTarget } from "../target/target.ts";
import { startProcess } from "../wire/spawn.ts";
import { ENDING_SIGNALS, type Ending } from "./ending.ts";
import type { Recorder } from "./recorder.ts";

const FORWARDED_SIGNALS = [...ENDING_SIGNALS, "SIGUSR2"] as const;
const LINGER_MS = 500;

/** Runs the server as if the host had: its bytes, its signals and its ending all pass through. */
export async function tapProcess(target: ProcessTarget, recorder: Recorder): Promise<Ending> {
  const child = await startProcess(target);
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);

  // The pipes come first, so a chunk is on its way before the recorder hears of it.
  process.stdin.pipe(child.stdin);
  const outputs = [relay(child.stdout, process.stdout), relay(child.stderr, process.stderr)];
  process.stdin.on("data", (chunk: Buffer) => recorder.record("client-to-server", chunk));
  child.stdout.on("data", (chunk: Buffer) => recorder.record("server-to-client", chunk));
  process.stdin.on("error", () => child.stdin.end());

  const ending = await new Promise<Ending>((resolve) =>
    child.once("exit", (code, signal) => resolve(signal ?? code ?? 1)),
  );
  for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  await Promise.all(outputs.map((drain) => drain()));
  return ending;
}

/** Pipes an output of the server to the host. The function returned waits for what is left of it. */
function relay(source: Readable, sink: Writable): () => Promise<void> {
  const closed = new Promise<void>((resolve) => source.once("close", resolve));
  source.pipe(sink, { end: false });
  // If the host stops reading, the server must find its own pipe broken.
  sink.on("error", () => source.destroy());
  return async () => {
    // A process that the server left behind may hold the pipe open for ever.
    let wasHeldUp: boolean;
    do {
      wasHeldUp = source.isPaused();
      await Promise.race([closed, sleep(LINGER_MS)]);
    } while (!source.closed && (wasHeldUp || source.isPaused()));
  };
}

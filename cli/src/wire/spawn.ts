import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import spawn from "cross-spawn";
import type { ProcessTarget } from "../target/target.ts";
import { unreachable } from "../target/unreachable.ts";

/** Starts a server with no shell. cross-spawn also finds the `.cmd` that `npx` is on Windows. */
export async function startProcess(target: ProcessTarget): Promise<ChildProcessWithoutNullStreams> {
  const { command, args, cwd, env } = target;
  try {
    const child = spawn.spawn(command, args, {
      cwd,
      env: { ...process.env, ...env },
      windowsHide: true,
    });
    await once(child, "spawn");
    // Writing to a server that has gone fails, and its exit says more than that error.
    child.stdin.on("error", () => undefined);
    return child;
  } catch (error) {
    throw unreachable(target, error);
  }
}

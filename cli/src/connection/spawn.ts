import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import spawn from "cross-spawn";
import type { ProcessTarget } from "./target.ts";
import { connectionError } from "./target.ts";

/**
 * Starts a server without a shell. cross-spawn is used because on Windows `npx` is a `.cmd` file.
 */
export async function startProcess(target: ProcessTarget): Promise<ChildProcessWithoutNullStreams> {
  const { command, args, cwd, env } = target;
  try {
    const child = spawn.spawn(command, args, {
      cwd,
      env: { ...process.env, ...env },
      windowsHide: true,
    });
    await once(child, "spawn");
    // A write to a server that has exited fails. The exit status explains more than that error
    // does.
    child.stdin.on("error", () => undefined);
    return child;
  } catch (error) {
    throw connectionError(target, error);
  }
}

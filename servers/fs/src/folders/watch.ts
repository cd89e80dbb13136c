import { lstatSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Sandbox } from "../sandbox/sandbox.ts";

const POLL_MS = 250;

/**
 * Calls `onChange` when a file is created, changed, replaced or removed, until `signal` fires.
 *
 * It polls, because an event watcher loses a file whose folder is replaced and hears nothing on a
 * network drive. Each look also passes the sandbox anew, so a link that is turned outwards, or a
 * withdrawn root, goes quiet.
 */
export async function watchFile(
  sandbox: Sandbox,
  requested: string,
  signal: AbortSignal,
  onChange: () => void,
): Promise<void> {
  const look = (): Promise<string> => sandbox.reading(requested, versionOf);
  let known = await look();
  const poll = async (): Promise<void> => {
    while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
      const current = await look().catch(() => "out of reach");
      if (current !== known) onChange();
      known = current;
    }
  };
  void poll();
}

function versionOf(path: string): string {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join() : "absent";
}

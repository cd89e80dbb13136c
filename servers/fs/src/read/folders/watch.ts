import { lstatSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Sandbox } from "../../sandbox/sandbox.ts";

const POLL_MS = 250;

/**
 * Calls `onChange` when a file is created, changed, replaced or removed, until `signal` fires.
 *
 * The function polls, because an event watcher loses a file whose folder is replaced, and gets no
 * events on a network drive. Each poll also goes through the sandbox again. So a link that now
 * leads outside, or a withdrawn root, reveals no further changes.
 */
export async function watchFile(
  sandbox: Sandbox,
  requested: string,
  signal: AbortSignal,
  onChange: () => void,
): Promise<void> {
  const readVersion = (): Promise<string> =>
    sandbox.reading(
      requested,
      (path) => `${sandbox.mounts.find(path)?.archive.ctimeMs ?? fileVersion(path)}`,
    );
  let previous = await readVersion();
  const poll = async (): Promise<void> => {
    while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
      const current = await readVersion().catch(() => "out of reach");
      if (current !== previous) onChange();
      previous = current;
    }
  };
  void poll();
}

function fileVersion(path: string): string {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join() : "absent";
}

// Identifies the process that owns a running change, and tells whether that process is still alive.
import { createHash } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { systemCodeOf } from "@org/mcp-shared";

/**
 * A process on another machine or in another container cannot be checked. It counts as dead after
 * this long without progress.
 */
const REMOTE_TIMEOUT_MS = 60 * 60 * 1000;

const HEARTBEAT_MS = 1000;
/** Other servers stop waiting for a process that has been silent for this long. */
const STALLED_MS = 10_000;

let cachedOwner: string | undefined;

/**
 * Names this process as `HOST-PID-START`. The start time distinguishes the process from a later one
 * with the same id.
 */
export function currentOwner(): string {
  cachedOwner ??= `${hostId()}-${process.pid}-${processStatus(process.pid)?.start ?? 0}`;
  return cachedOwner;
}

export function isAlive(owner: string, lastActivityMs: number): boolean {
  const [host, pid, start] = owner.split("-");
  if (host !== hostId()) return Date.now() - lastActivityMs < REMOTE_TIMEOUT_MS;
  const status = processStatus(Number(pid));
  if (status) return status.start === start && status.state !== "Z";
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return systemCodeOf(error) !== "ESRCH";
  }
}

/** Calls `touch` every second, to show other servers that this process is at work. */
export function startHeartbeat(touch: (now: Date) => void): () => void {
  const timer = setInterval(() => {
    try {
      touch(new Date());
    } catch {
      // The file is gone, so no server is waiting for it.
    }
  }, HEARTBEAT_MS).unref();
  return () => clearInterval(timer);
}

export function hasStalled(lastActivityMs: number): boolean {
  return Date.now() - lastActivityMs > STALLED_MS;
}

/** Identifies the machine and container, because a process id has a meaning only within them. */
function hostId(): string {
  const namespace = tryReadProc(() => readlinkSync("/proc/self/ns/pid"));
  return createHash("sha256").update(`${hostname()} ${namespace}`).digest("hex").slice(0, 12);
}

function processStatus(pid: number): { state?: string; start?: string } | undefined {
  const line = tryReadProc(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  // The command's name is in parentheses and may hold spaces, so fields are counted from its end.
  const fields = line?.slice(line.lastIndexOf(")") + 2).split(" ");
  return fields && { state: fields[0], start: fields[19] };
}

function tryReadProc(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

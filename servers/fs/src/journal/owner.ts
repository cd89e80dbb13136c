import { createHash } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { systemCodeOf } from "@org/mcp-shared";

/** A process on another machine or in another container cannot be asked, only waited out. */
const SILENCE_MS = 60 * 60 * 1000;

let own: string | undefined;

/** Names this process as `PLACE-PID-START`. The start time tells it from a later one with its id. */
export function thisOwner(): string {
  own ??= `${place()}-${process.pid}-${statusOf(process.pid)?.start ?? 0}`;
  return own;
}

export function isAlive(owner: string, lastSignMs: number): boolean {
  const [where, pid, start] = owner.split("-");
  if (where !== place()) return Date.now() - lastSignMs < SILENCE_MS;
  const status = statusOf(Number(pid));
  if (status) return status.start === start && status.state !== "Z";
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return systemCodeOf(error) !== "ESRCH";
  }
}

/** Stands for the machine and container within which process ids mean something. */
function place(): string {
  const namespace = onLinux(() => readlinkSync("/proc/self/ns/pid"));
  return createHash("sha256").update(`${hostname()} ${namespace}`).digest("hex").slice(0, 12);
}

function statusOf(pid: number): { state?: string; start?: string } | undefined {
  const line = onLinux(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  // The command's name, in brackets, may hold spaces.
  const fields = line?.slice(line.lastIndexOf(")") + 2).split(" ");
  return fields && { state: fields[0], start: fields[19] };
}

function onLinux(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

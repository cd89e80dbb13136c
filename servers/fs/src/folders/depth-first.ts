import type { Sandbox } from "../sandbox/sandbox.ts";
import { TimeSlices } from "../scheduling/time-slices.ts";
import { type Entry, entriesOf } from "./entries.ts";

/** How a walk goes on after an entry. Only a directory can be entered. */
export type Choice = "enter" | "pass" | "stop";

export interface Visitor {
  visit(entry: Entry): Choice;
  onUnreadable(entry: Entry, error: unknown): void;
}

/** Visits `entries` and what lies below them, in the same order each time. */
export async function depthFirst(
  sandbox: Sandbox,
  entries: Entry[],
  { visit, onUnreadable }: Visitor,
  signal: AbortSignal,
): Promise<void> {
  const slices = new TimeSlices(signal);
  const pending = entries.toReversed();
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    if (slices.isUsedUp) await slices.next();
    const choice = visit(entry);
    if (choice === "stop") return;
    if (choice === "pass" || entry.kind !== "directory") continue;
    try {
      for (const child of entriesOf(sandbox, entry).reverse()) pending.push(child);
    } catch (error) {
      onUnreadable(entry, error);
    }
  }
}

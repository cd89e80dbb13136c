// The labels of a message that the terminal view and the HTML page share.
import type { Row } from "./conversation.ts";

export const LEGEND = "→ client to server, ← server to client";

export function directionArrow({ direction }: Row): string {
  return direction === "client-to-server" ? "→" : "←";
}

/** The local time of day, to the millisecond. */
export function formatTime(time: string | number): string {
  const date = new Date(time);
  return `${date.toTimeString().slice(0, 8)}.${String(date.getMilliseconds()).padStart(3, "0")}`;
}

export function formatDuration({ durationMs }: Row): string {
  if (durationMs === undefined) return "";
  return durationMs < 1000 ? `${durationMs} ms` : `${(durationMs / 1000).toFixed(1)} s`;
}

export function formatTitle({ id, method, kind }: Row): string {
  const orphan = kind === "result" || kind === "error" ? "(no request)" : `(${kind})`;
  return `${method || orphan}${id === undefined ? "" : ` #${id}`}`;
}

export function isFailure({ kind }: Row): boolean {
  return kind === "error" || kind === "malformed";
}

export function isUnanswered({ kind, partner }: Row): boolean {
  return kind === "request" && partner === undefined;
}

export function noReplyLabel({ isCancelled }: Row): string {
  return isCancelled ? "cancelled" : "unanswered";
}

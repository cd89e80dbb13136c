export const LOG_VERSION = 1;

export const DIRECTIONS = ["client-to-server", "server-to-client"] as const;

export type Direction = (typeof DIRECTIONS)[number];

/** One line of a tap's log. */
export interface Entry {
  version: typeof LOG_VERSION;
  /** ISO 8601, in UTC. */
  time: string;
  /** Names one run of the tap, since several may share a log and each has its own ids. */
  connection: string;
  direction: Direction;
  /** The size on the wire. */
  bytes: number;
  /** Set if `message` is text: a line that is not JSON, or the start of one that is too large. */
  flaw?: "malformed" | "cut" | undefined;
  message: unknown;
}

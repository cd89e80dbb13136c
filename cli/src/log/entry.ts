export const LOG_VERSION = 1;

export const DIRECTIONS = ["client-to-server", "server-to-client"] as const;

export type Direction = (typeof DIRECTIONS)[number];

/** One line of a tap's log. */
export interface Entry {
  version: typeof LOG_VERSION;
  /** ISO 8601, in UTC. */
  time: string;
  /**
   * Identifies one run of the tap. Several runs may share a log, and each has its own request ids.
   */
  connection: string;
  direction: Direction;
  /** The size of the message as it was sent. */
  bytes: number;
  /**
   * Set if `message` is text: a line that is not JSON, or the start of a line that is too large.
   */
  flaw?: "malformed" | "cut" | undefined;
  message: unknown;
}

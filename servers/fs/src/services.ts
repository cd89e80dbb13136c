import type { Changes } from "./changes/changes.ts";
import type { Sandbox } from "./sandbox/sandbox.ts";

export interface Services {
  /** The only way from a path that a caller wrote to the disk. */
  sandbox: Sandbox;
  /** The only way to alter the disk. */
  changes: Changes;
}

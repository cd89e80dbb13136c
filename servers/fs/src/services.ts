import type { Changes } from "./changes/changes.ts";
import type { PassageIndex } from "./ranked/passage-index.ts";
import type { Sandbox } from "./sandbox/sandbox.ts";
import type { Reader } from "./text/reader.ts";

export interface Services {
  /** The only way from a path that a caller wrote to the disk. */
  sandbox: Sandbox;
  reader: Reader;
  passages: PassageIndex;
  /** The only way to alter the disk. */
  changes: Changes;
}

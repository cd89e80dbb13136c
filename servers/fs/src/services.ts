import type { Setup } from "@org/mcp-shared";
import { Changes } from "./changes/changes.ts";
import { Journal } from "./journal/journal.ts";
import type { Options } from "./options.ts";
import { PassageIndex } from "./ranked/passage-index.ts";
import { denyRules } from "./sandbox/deny.ts";
import { openArguments, openRoots } from "./sandbox/directories.ts";
import { Sandbox } from "./sandbox/sandbox.ts";
import { locateState } from "./sandbox/state.ts";
import { Reader } from "./text/reader.ts";

export interface Services {
  /** The only way from a path that a caller wrote to the disk. */
  sandbox: Sandbox;
  reader: Reader;
  passages: PassageIndex;
  /** The only way to alter the disk. */
  changes: Changes;
}

export async function createServices(setup: Setup<Options>): Promise<Services> {
  const { options, log, onRoots, onClose } = setup;
  const directories = await openArguments(options.directories, log);
  const state = await locateState(options.stateDir, directories);
  const sandbox = new Sandbox({
    directories,
    state: state.hidden,
    readOnly: options.readOnly,
    matchesDenyRule: await denyRules(options.deny),
  });
  const changes = new Changes(sandbox, new Journal(state.real), log);
  await changes.recover();
  onClose(() => changes.idle());
  if (!options.noRoots) {
    onRoots(async (roots) => {
      sandbox.setRoots(await openRoots(roots, log));
      await changes.recover();
    });
  }
  return {
    sandbox,
    changes,
    reader: new Reader(sandbox),
    passages: new PassageIndex(sandbox, options.timeout),
  };
}

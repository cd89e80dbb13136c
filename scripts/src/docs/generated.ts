import { serverNames } from "../workspace.ts";
import { referenceOf } from "./reference.ts";
import { registryEntryOf } from "./registry-entry.ts";

/** Each file that is made from a server's definition, with the way to make it. */
export function generatedFiles(): Array<{ path: string; make(): Promise<string> }> {
  return serverNames().flatMap((name) => [
    { path: `docs/reference/${name}.md`, make: () => referenceOf(name) },
    { path: `servers/${name}/server.json`, make: () => registryEntryOf(name) },
  ]);
}

import { serverNames } from "../workspace/index.ts";
import { referenceOf } from "./reference.ts";
import { registryEntryOf } from "./registry-entry.ts";

/** Lists the files that are generated from the servers' definitions, each with its generator. */
export function generatedFiles(): Array<{ path: string; make(): Promise<string> }> {
  return serverNames().flatMap((name) => [
    { path: `docs/reference/${name}.md`, make: () => referenceOf(name) },
    { path: `servers/${name}/server.json`, make: () => registryEntryOf(name) },
  ]);
}

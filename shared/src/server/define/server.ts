import type * as z from "zod";
import type { Logger } from "../../util/log.ts";
import type { Secrets } from "../../util/secrets.ts";
import type { SharedStore } from "../../util/shared-store.ts";
import type { Arguments } from "../input/input.ts";
import type { CommonOptions } from "../options/common.ts";
import type { Prompt } from "./prompt.ts";
import type { Resource } from "./resource.ts";
import type { Tool } from "./tool.ts";

/** What a server has at hand while it builds its services. */
export interface Setup<Options = unknown> {
  name: string;
  version: string;
  options: Options & CommonOptions;
  log: Logger;
  secrets: Secrets;
  /** What the replicas have in common, with `--redis`. */
  store: SharedStore | undefined;
  /** Registers work for shutdown, such as ending a child process. */
  onClose(cleanUp: () => void | Promise<void>): void;
  /** Asks to hear of the client's root folders before the first call, and whenever they change. */
  onRoots(listener: (folders: string[]) => void | Promise<void>): void;
}

export interface ServerDefinition<Services, Shape extends z.ZodRawShape> {
  /** `fs` makes the command `mcp-fs` and the variables `MCP_FS_…`. */
  name: string;
  version: string;
  description: string;
  /** How the tools fit together. Hosts add this to the model's context. */
  instructions?: string;
  /** Made with `option`. Each yields a flag, an environment variable, help and docs. */
  options: Shape;
  /**
   * Builds the services that every handler receives, once. It must not need the network. A
   * `ToolError` thrown here is printed, and the process exits with code 1.
   */
  context(setup: Setup<Arguments<Shape>>): Services | Promise<Services>;
  tools: ReadonlyArray<Tool<Services>>;
  resources: ReadonlyArray<Resource<Services>>;
  prompts: ReadonlyArray<Prompt<Services>>;
  /** Takes tools off the list, as a read-only mode does. */
  offers?(tool: Tool<Services>, options: Arguments<Shape>): boolean;
}

/** The whole server as one value, which `serve`, the docs and the rule tests all read. */
export function defineServer<Services extends object, Shape extends z.ZodRawShape>(
  definition: ServerDefinition<Services, Shape>,
): ServerDefinition<Services, Shape> {
  for (const list of [definition.tools, definition.resources, definition.prompts]) {
    const names = list.map(({ name }) => name);
    const repeated = names.find((name, index) => names.indexOf(name) !== index);
    if (repeated) throw new Error(`The ${definition.name} server defines "${repeated}" twice.`);
  }
  for (const { name, viewUri } of definition.tools) {
    if (viewUri && !definition.resources.some(({ uri }) => uri === viewUri)) {
      throw new Error(`The view of ${name} is missing from the server's resources.`);
    }
  }
  return definition;
}

import { ToolError } from "../../util/errors.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { findResource } from "./resources.ts";

export const MAX_WATCHES = 256;

/** The resources that one client has subscribed to. Each watch has a key, by which it is stopped. */
export class Watches<Services> {
  readonly #runtime: Runtime<Services>;
  readonly #running = new Map<string, AbortController>();

  constructor(runtime: Runtime<Services>) {
    this.#runtime = runtime;
  }

  /** Resolves once a change to `uri` is sure to be noticed. */
  async start(key: string, uri: string, onChange: () => void): Promise<void> {
    const { resources, services, log, options, caller } = this.#runtime;
    const { resource, variables } = findResource(resources, uri);
    if (!resource.watch) {
      throw new ToolError("unsupported", `Changes to ${uri} are not reported.`, {
        hint: "Read it again when you need it.",
      });
    }
    this.stop(key);
    if (this.#running.size >= MAX_WATCHES) {
      throw new ToolError("too_large", `At most ${MAX_WATCHES} resources can be subscribed to.`, {
        hint: "Unsubscribe from some first.",
      });
    }

    const controller = new AbortController();
    this.#running.set(key, controller);
    const { signal } = controller;
    const context = {
      ...services,
      signal,
      log,
      caller,
      maxOutput: options.maxOutput,
      progress(): void {},
    };
    try {
      await resource.watch(variables, context, () => signal.aborted || onChange());
    } catch (error) {
      if (!signal.aborted) this.stop(key);
      throw error;
    }
  }

  stop(key: string): void {
    this.#running.get(key)?.abort();
    this.#running.delete(key);
  }
}

import { ToolError } from "../../util/errors.ts";
import { createCallContext, type Runtime } from "../runtime/runtime.ts";
import type { Connection } from "./connection.ts";
import { findResource } from "./resources.ts";

export const MAX_SUBSCRIPTIONS = 256;

/**
 * The resources that one client has subscribed to. Each subscription has a key, which `stop` takes.
 */
export class Subscriptions<Services> {
  readonly #runtime: Runtime<Services>;
  readonly #running = new Map<string, AbortController>();

  constructor(runtime: Runtime<Services>) {
    this.#runtime = runtime;
  }

  /** Resolves once the resource is being watched, so that no later change is missed. */
  async start(key: string, uri: string, onChange: () => void): Promise<void> {
    const { resource, variables } = findResource(this.#runtime.resources, uri);
    if (!resource.watch) {
      throw new ToolError("unsupported", `Changes to ${uri} are not reported.`, {
        hint: "Read it again when you need it.",
      });
    }
    this.stop(key);
    if (this.#running.size >= MAX_SUBSCRIPTIONS) {
      throw new ToolError(
        "too_large",
        `At most ${MAX_SUBSCRIPTIONS} resources can be subscribed to.`,
        {
          hint: "Unsubscribe from some first.",
        },
      );
    }

    const controller = new AbortController();
    this.#running.set(key, controller);
    const { signal } = controller;
    const context = createCallContext(this.#runtime, signal, () => undefined);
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

/**
 * Serves `resources/subscribe` for older clients. Under 2026-07-28 a subscription is a stream,
 * which each transport serves in its `listen-streams.ts`.
 */
export function serveSubscriptions<Services>(
  connection: Connection<Services>,
  canNotify: boolean,
): void {
  const { server, runtime } = connection;
  const subscriptions = new Subscriptions(runtime);

  server.setRequestHandler("resources/subscribe", async ({ params: { uri } }, request) => {
    const notify = (): void => {
      server.sendResourceUpdated({ uri }).catch(() => subscriptions.stop(uri));
    };
    await connection.runOrProtocolError(request, () => subscriptions.start(uri, uri, notify), uri);
    // The server did not offer subscriptions here, but the conformance suite subscribes anyway.
    if (!canNotify) subscriptions.stop(uri);
    return {};
  });

  server.setRequestHandler("resources/unsubscribe", ({ params: { uri } }) => {
    subscriptions.stop(uri);
    return {};
  });
}

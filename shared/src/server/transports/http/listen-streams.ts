import type { ServerResponse } from "node:http";
import { messageOf } from "../../../util/errors.ts";
import { isObject, type JsonObject } from "../../../util/json.ts";
import { MAX_SUBSCRIPTIONS, Subscriptions } from "../../protocol/subscriptions.ts";
import type { Runtime } from "../../runtime/runtime.ts";

interface SharedSubscription {
  started: Promise<void>;
  streams: number;
}

/**
 * Subscriptions the resources of the `subscriptions/listen` streams, each resource only once. The SDK
 * sends a change to every stream that asked for it.
 */
export class ListenStreams<Services> {
  readonly #runtime: Runtime<Services>;
  readonly #subscriptions: Subscriptions<Services>;
  readonly #onChange: (uri: string) => void;
  readonly #byUri = new Map<string, SharedSubscription>();

  constructor(runtime: Runtime<Services>, onChange: (uri: string) => void) {
    this.#runtime = runtime;
    this.#subscriptions = new Subscriptions(runtime);
    this.#onChange = onChange;
  }

  /**
   * Subscribes until `response` closes, and removes from `message` the resources that cannot be
   * watched.
   */
  async open(message: JsonObject, response: ServerResponse): Promise<void> {
    const wanted = isObject(message.params) && message.params.notifications;
    if (!isObject(wanted) || !Array.isArray(wanted.resourceSubscriptions)) return;
    const watched: string[] = [];
    const release = (): void => {
      for (const uri of watched) this.#leave(uri);
    };
    const uris = [...new Set(wanted.resourceSubscriptions.map(String))];
    for (const uri of uris.slice(0, MAX_SUBSCRIPTIONS)) {
      try {
        await this.#join(uri);
        watched.push(uri);
      } catch (error) {
        this.#leave(uri);
        this.#runtime.log.debug(`Not watched: ${messageOf(error)}`);
      }
    }
    wanted.resourceSubscriptions = watched;
    if (response.destroyed) release();
    else response.once("close", release);
  }

  #join(uri: string): Promise<void> {
    const shared = this.#byUri.get(uri) ?? {
      started: this.#subscriptions.start(uri, uri, () => this.#onChange(uri)),
      streams: 0,
    };
    shared.streams += 1;
    this.#byUri.set(uri, shared);
    return shared.started;
  }

  #leave(uri: string): void {
    const shared = this.#byUri.get(uri);
    if (!shared) return;
    shared.streams -= 1;
    if (shared.streams > 0) return;
    this.#byUri.delete(uri);
    this.#subscriptions.stop(uri);
  }
}

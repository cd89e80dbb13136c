import type { ServerResponse } from "node:http";
import { messageOf } from "../../../util/errors.ts";
import { isObject, type JsonObject } from "../../../util/json.ts";
import { MAX_WATCHES, Watches } from "../../protocol/watches.ts";
import type { Runtime } from "../../runtime/runtime.ts";

interface Shared {
  started: Promise<void>;
  streams: number;
}

/** The watches behind `subscriptions/listen` streams. The SDK passes a change on to each that wants it. */
export class Listens<Services> {
  readonly #runtime: Runtime<Services>;
  readonly #watches: Watches<Services>;
  readonly #onChange: (uri: string) => void;
  readonly #byUri = new Map<string, Shared>();

  constructor(runtime: Runtime<Services>, onChange: (uri: string) => void) {
    this.#runtime = runtime;
    this.#watches = new Watches(runtime);
    this.#onChange = onChange;
  }

  /** Watches until `response` closes, and takes what cannot be watched out of `message`. */
  async open(message: JsonObject, response: ServerResponse): Promise<void> {
    const wanted = isObject(message.params) && message.params.notifications;
    if (!isObject(wanted) || !Array.isArray(wanted.resourceSubscriptions)) return;
    const watched: string[] = [];
    const release = (): void => {
      for (const uri of watched) this.#leave(uri);
    };
    for (const uri of [...new Set(wanted.resourceSubscriptions.map(String))].slice(
      0,
      MAX_WATCHES,
    )) {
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
      started: this.#watches.start(uri, uri, () => this.#onChange(uri)),
      streams: 0,
    };
    shared.streams += 1;
    this.#byUri.set(uri, shared);
    return shared.started;
  }

  #leave(uri: string): void {
    const shared = this.#byUri.get(uri);
    if (!shared || --shared.streams > 0) return;
    this.#byUri.delete(uri);
    this.#watches.stop(uri);
  }
}

import {
  type JSONRPCMessage,
  type JSONRPCNotification,
  type RequestId,
  SUBSCRIPTION_ID_META_KEY,
} from "@modelcontextprotocol/server";
import { messageOf } from "../../../util/errors.ts";
import { isObject } from "../../../util/json.ts";
import { Subscriptions } from "../../protocol/subscriptions.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { isRequestId } from "./decode.ts";

/**
 * Serves the `subscriptions/listen` streams of 2026-07-28. The SDK acknowledges a stream without
 * telling the server what to watch. So the transport holds the acknowledgement back, and this class
 * starts the subscriptions and then sends it, with only the resources that can be watched.
 */
export class ListenStreams<Services> {
  readonly #runtime: Runtime<Services>;
  readonly #subscriptions: Subscriptions<Services>;
  readonly #write: (message: JSONRPCMessage) => void;
  readonly #keys = new Map<RequestId, string[]>();

  constructor(runtime: Runtime<Services>, write: (message: JSONRPCMessage) => void) {
    this.#runtime = runtime;
    this.#subscriptions = new Subscriptions(runtime);
    this.#write = write;
  }

  async open(acknowledgement: JSONRPCNotification): Promise<void> {
    const { _meta, notifications } = acknowledgement.params ?? {};
    const id = _meta?.[SUBSCRIPTION_ID_META_KEY];
    const asked = isObject(notifications) && notifications.resourceSubscriptions;
    if (!isRequestId(id) || !isObject(notifications) || !Array.isArray(asked)) {
      return this.#write(acknowledgement);
    }

    this.close(id);
    const keys: string[] = [];
    this.#keys.set(id, keys);
    const watched: string[] = [];
    let isAcknowledged = false;
    for (const uri of new Set(asked.map(String))) {
      if (this.#keys.get(id) !== keys) return;
      const key = JSON.stringify([id, uri]);
      keys.push(key);
      const notify = (): void => {
        const method = "notifications/resources/updated";
        if (isAcknowledged) this.#write({ jsonrpc: "2.0", method, params: { _meta, uri } });
      };
      await this.#subscriptions.start(key, uri, notify).then(
        () => watched.push(uri),
        (error: unknown) => this.#runtime.log.debug(`Not watched: ${messageOf(error)}`),
      );
    }
    const accepted = { ...notifications, resourceSubscriptions: watched };
    this.#write({ ...acknowledgement, params: { _meta, notifications: accepted } });
    isAcknowledged = true;
  }

  close(id: RequestId): void {
    for (const key of this.#keys.get(id) ?? []) this.#subscriptions.stop(key);
    this.#keys.delete(id);
  }
}

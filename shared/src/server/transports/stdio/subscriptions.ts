import {
  type JSONRPCMessage,
  type JSONRPCNotification,
  type RequestId,
  SUBSCRIPTION_ID_META_KEY,
} from "@modelcontextprotocol/server";
import { messageOf } from "../../../util/errors.ts";
import { isObject } from "../../../util/json.ts";
import { Watches } from "../../protocol/watches.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { isRequestId } from "./decode.ts";

/**
 * The `subscriptions/listen` streams of 2026-07-28. The SDK acknowledges one without telling the
 * server what to watch, so the acknowledgement is caught on its way out. It goes on once the
 * watches run, and names only the resources that could be watched.
 */
export class Listens<Services> {
  readonly #runtime: Runtime<Services>;
  readonly #watches: Watches<Services>;
  readonly #write: (message: JSONRPCMessage) => void;
  readonly #keys = new Map<RequestId, string[]>();

  constructor(runtime: Runtime<Services>, write: (message: JSONRPCMessage) => void) {
    this.#runtime = runtime;
    this.#watches = new Watches(runtime);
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
      await this.#watches.start(key, uri, notify).then(
        () => watched.push(uri),
        (error: unknown) => this.#runtime.log.debug(`Not watched: ${messageOf(error)}`),
      );
    }
    const honoured = { ...notifications, resourceSubscriptions: watched };
    this.#write({ ...acknowledgement, params: { _meta, notifications: honoured } });
    isAcknowledged = true;
  }

  close(id: RequestId): void {
    for (const key of this.#keys.get(id) ?? []) this.#watches.stop(key);
    this.#keys.delete(id);
  }
}

import { fileURLToPath } from "node:url";
import {
  inputRequired,
  inputResponse,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { messageOf } from "../../util/errors.ts";
import { isObject } from "../../util/json.ts";
import type { Logger } from "../../util/log.ts";
import type { RootsListener } from "../runtime/runtime.ts";
import { clientCapability, isModern } from "./client-features.ts";
import { InputRequired } from "./errors.ts";

const ROOTS_KEY = "roots";
const ANSWER_TIMEOUT_MS = 5000;
/**
 * Under 2026-07-28 a client does not announce new roots, so the server asks again after this time.
 */
const MODERN_FRESH_MS = 10_000;
const MAY_ASK_CLIENT = new Set(["tools/call", "resources/read", "prompts/get"]);

/** Tells a server's listeners about the client's root folders, under any protocol revision. */
export class Roots {
  readonly #server: Server;
  readonly #listeners: readonly RootsListener[];
  readonly #log: Logger;
  #update: Promise<void> | undefined;
  #freshUntil = 0;

  constructor(server: Server, listeners: readonly RootsListener[], log: Logger) {
    this.#server = server;
    this.#listeners = listeners;
    this.#log = log;
    server.setNotificationHandler("notifications/roots/list_changed", () => {
      // The updates run in order, so that a slow earlier answer cannot overwrite a later answer.
      this.#update = this.#update?.then(() => this.#fetch());
    });
  }

  /**
   * Resolves once the listeners have the current roots, so that no call runs with outdated roots.
   */
  async refresh(request: ServerContext): Promise<void> {
    if (this.#listeners.length === 0 || !clientCapability(this.#server, request, "roots")) return;
    if (isModern(this.#server)) this.#takeFromRequest(request);
    else this.#update ??= this.#fetch();
    await this.#update;
  }

  #takeFromRequest({ mcpReq }: ServerContext): void {
    const response = inputResponse(mcpReq.inputResponses, ROOTS_KEY);
    if (response.kind === "roots") {
      this.#freshUntil = Date.now() + MODERN_FRESH_MS;
      this.#update = this.#announce(response.roots);
      return;
    }
    const isRetry = mcpReq.inputResponses !== undefined || mcpReq.requestState() !== undefined;
    if (isRetry || Date.now() < this.#freshUntil || !MAY_ASK_CLIENT.has(mcpReq.method)) return;
    throw new InputRequired(
      inputRequired({ inputRequests: { [ROOTS_KEY]: inputRequired.listRoots() } }),
    );
  }

  async #fetch(): Promise<void> {
    const answer = await this.#server
      .listRoots(undefined, { timeout: ANSWER_TIMEOUT_MS })
      .catch((error: unknown) =>
        this.#log.warn(`The client did not list its roots: ${messageOf(error)}`),
      );
    if (answer) await this.#announce(answer.roots);
  }

  async #announce(roots: readonly unknown[]): Promise<void> {
    const folders = roots.flatMap((root) => {
      try {
        return [fileURLToPath(String(isObject(root) && root.uri))];
      } catch (error) {
        this.#log.warn(`Ignored a root that is no local folder: ${messageOf(error)}`);
        return [];
      }
    });
    await Promise.all(this.#listeners.map((listener) => listener(folders)));
  }
}

import { createHash, randomBytes, randomUUID } from "node:crypto";
import {
  createRequestStateCodec,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { isObject, type JsonObject } from "../json.ts";

const LIFETIME_SECONDS = 600;

/** What the client carries from a question to its answer. */
export interface QuestionState {
  /** Digest of the tool's name and arguments. */
  call: string;
  /** Digest of the open question. */
  question: string;
  /** Earlier answers in this call, by the digest of their question. */
  answers: Record<string, JsonObject>;
}

/** Issues `requestState` tokens that are signed, expire, and can be redeemed once. */
export class QuestionStates {
  readonly #codec = createRequestStateCodec<QuestionState & { nonce: string }>({
    key: randomBytes(32),
    ttlSeconds: LIFETIME_SECONDS,
  });
  /** Redeemed nonces, oldest first, with the time when their token is sure to have expired. */
  readonly #spent = new Map<string, number>();

  issue(state: QuestionState): Promise<string> {
    return this.#codec.mint({ ...state, nonce: randomUUID() });
  }

  async redeem(token: string, call: string, request: ServerContext): Promise<QuestionState> {
    const state = await this.#codec.verify(token, request).catch(() => {
      throw refusal("is damaged or has expired");
    });
    if (state.call !== call) throw refusal("belongs to another call");
    if (this.#spent.has(state.nonce)) throw refusal("has already been used");

    const now = Date.now();
    for (const [nonce, expiry] of this.#spent) {
      if (expiry > now) break;
      this.#spent.delete(nonce);
    }
    this.#spent.set(state.nonce, now + (LIFETIME_SECONDS + 2) * 1000);
    return state;
  }
}

function refusal(reason: string): ProtocolError {
  return new ProtocolError(
    ProtocolErrorCode.InvalidParams,
    `The requestState ${reason}, so nothing was done. Call again without it to be asked anew.`,
    { reason: "invalid_request_state" },
  );
}

/** A fingerprint that does not depend on the order of keys. */
export function digest(value: unknown): string {
  const canonical = JSON.stringify(value, (_key, part: unknown) =>
    isObject(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
  return createHash("sha256").update(canonical).digest("base64url");
}

import { createHash, randomBytes, randomUUID } from "node:crypto";
import {
  createRequestStateCodec,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { isObject, type JsonObject } from "../../util/json.ts";
import { type Ledger, LIFETIME_SECONDS, memoryLedger } from "./nonce-store.ts";

/** What the client carries from a question to its answer. */
export interface QuestionState {
  /** Digest of the caller, the tool's name and the arguments. */
  call: string;
  /** Digest of the open question. */
  question: string;
  /** The name under which its answer comes. */
  key: string;
  /** Earlier answers in this call, by the digest of their question. */
  answers: Record<string, JsonObject>;
}

/** Issues `requestState` tokens that are signed, expire, and can be redeemed once. */
export class QuestionStates {
  readonly ledger: Ledger;
  readonly #codec: ReturnType<typeof createRequestStateCodec<QuestionState & { nonce: string }>>;

  /** Replicas that share `secret` and `ledger` can take each other's answers. */
  constructor(secret?: string, ledger: Ledger = memoryLedger()) {
    const key = secret ? createHash("sha256").update(secret).digest() : randomBytes(32);
    this.#codec = createRequestStateCodec({ key, ttlSeconds: LIFETIME_SECONDS });
    this.ledger = ledger;
  }

  async issue(state: QuestionState): Promise<string> {
    const nonce = randomUUID();
    await this.ledger.issue(nonce);
    return this.#codec.mint({ ...state, nonce });
  }

  async redeem(token: string, call: string, request: ServerContext): Promise<QuestionState> {
    const state = await this.#codec.verify(token, request).catch(() => {
      throw refusal("is damaged or has expired");
    });
    if (state.call !== call) throw refusal("belongs to another call or caller");
    if (!(await this.ledger.spend(state.nonce))) throw refusal("has already been used");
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

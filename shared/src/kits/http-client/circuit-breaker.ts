import { ToolError } from "../../util/errors.ts";
import { MAX_HOLD_MS } from "./rate-limiter.ts";

/** Leaves a provider alone after it has refused, and meanwhile repeats its reason at once. */
export class CoolDowns {
  readonly #byProvider = new Map<string, { until: number; refusal: ToolError }>();

  /** A limit, a block or a rejected key starts one. The wait that it names overrules `seconds`. */
  noteFailure(provider: string, error: unknown, seconds: number): void {
    if (!(error instanceof ToolError)) return;
    if (error.code !== "rate_limited" && error.code !== "not_configured") return;
    const named = error.details?.retryAfterSeconds;
    const wait = Math.min((typeof named === "number" ? named : seconds) * 1000, MAX_HOLD_MS);
    this.#byProvider.set(provider, { until: performance.now() + wait, refusal: error });
  }

  check(provider: string): void {
    const coolDown = this.#byProvider.get(provider);
    if (!coolDown || coolDown.until <= performance.now()) return;
    const { code, message, hint, details } = coolDown.refusal;
    const retryAfterSeconds = Math.ceil((coolDown.until - performance.now()) / 1000);
    throw new ToolError(code, `${message} It is left alone for another ${retryAfterSeconds} s.`, {
      hint: details?.retryAfterSeconds ? `Call again in ${retryAfterSeconds} s.` : hint,
      details: { ...details, retryAfterSeconds },
    });
  }
}

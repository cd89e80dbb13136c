import { ToolError } from "../../util/errors.ts";
import { MAX_PAUSE_MS } from "./rate-limiter.ts";

/**
 * Stops requests to a provider for a while after it has refused one. Until then, each request fails
 * at once with the same reason.
 */
export class CircuitBreaker {
  readonly #byProvider = new Map<string, { until: number; error: ToolError }>();

  /**
   * Opens the circuit after a rate limit, a block or a rejected key. A wait that the error names
   * overrides `seconds`.
   */
  recordFailure(provider: string, error: unknown, seconds: number): void {
    if (!(error instanceof ToolError)) return;
    if (error.code !== "rate_limited" && error.code !== "not_configured") return;
    const requestedSeconds = error.details?.retryAfterSeconds;
    const wait = Math.min(
      (typeof requestedSeconds === "number" ? requestedSeconds : seconds) * 1000,
      MAX_PAUSE_MS,
    );
    this.#byProvider.set(provider, { until: performance.now() + wait, error });
  }

  /** Throws if the provider's circuit is open. */
  check(provider: string): void {
    const circuit = this.#byProvider.get(provider);
    if (!circuit || circuit.until <= performance.now()) return;
    const { code, message, hint, details } = circuit.error;
    const retryAfterSeconds = Math.ceil((circuit.until - performance.now()) / 1000);
    throw new ToolError(code, `${message} It is left alone for another ${retryAfterSeconds} s.`, {
      hint: details?.retryAfterSeconds ? `Call again in ${retryAfterSeconds} s.` : hint,
      details: { ...details, retryAfterSeconds },
    });
  }
}

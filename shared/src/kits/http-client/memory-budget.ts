/** Every reply may hold this much without waiting, so that large replies never delay small ones. */
const FREE_BYTES = 128 * 1024;

/** One reply's share of a {@link MemoryBudget}. */
export interface Lease {
  /** Resolves when the reply may hold `bytes` more. */
  grow(bytes: number): Promise<void>;
  /** Gives back all that the reply holds. The lease can then be used for another reply. */
  release(): void;
  /** The time that the lease has waited for room so far. */
  waitedMs(): number;
}

/**
 * Limits the bytes that all replies hold together, from their download until they have been read.
 * A download that finds no room pauses, and TCP then slows its sender.
 */
export class MemoryBudget {
  readonly #maxBytes: number;
  #usedBytes = 0;
  /** The paused downloads in the order of their arrival, each with the function that resumes it. */
  readonly #waiting = new Map<Lease, () => void>();
  /** One lease may exceed the limit. Otherwise unfinished downloads could block each other for ever. */
  #overdrawn: Lease | undefined;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** Returns a lease that is released when `signal` aborts. */
  lease(signal: AbortSignal): Lease {
    let heldBytes = 0;
    let finishedWaitsMs = 0;
    let waitingSince: number | undefined;
    const countedBytes = (): number => Math.max(heldBytes - FREE_BYTES, 0);
    const waitedMs = (): number =>
      finishedWaitsMs + (waitingSince === undefined ? 0 : performance.now() - waitingSince);
    const lease: Lease = {
      waitedMs,
      grow: async (bytes): Promise<void> => {
        signal.throwIfAborted();
        this.#usedBytes -= countedBytes();
        heldBytes += bytes;
        this.#usedBytes += countedBytes();
        if (countedBytes() === 0 || this.#mayContinue(lease)) return;
        waitingSince = performance.now();
        await new Promise<void>((resume) => this.#waiting.set(lease, resume));
        finishedWaitsMs = waitedMs();
        waitingSince = undefined;
      },
      release: (): void => {
        this.#usedBytes -= countedBytes();
        heldBytes = 0;
        this.#resume(lease);
        if (this.#overdrawn === lease) this.#overdrawn = undefined;
        for (const other of this.#waiting.keys()) {
          if (this.#mayContinue(other)) this.#resume(other);
        }
      },
    };
    signal.addEventListener("abort", lease.release, { once: true });
    return lease;
  }

  #mayContinue(lease: Lease): boolean {
    if (this.#usedBytes <= this.#maxBytes) return true;
    this.#overdrawn ??= lease;
    return this.#overdrawn === lease;
  }

  #resume(lease: Lease): void {
    this.#waiting.get(lease)?.();
    this.#waiting.delete(lease);
  }
}

import pLimit from "p-limit";

export const POOL_SIZE = 4;
const IDLE_MS = 60_000;

/** What a pool holds: a connection or a child process. */
export interface PoolMember {
  readonly isAlive: boolean;
  /** Ends the member and any work that it is running. Safe to call twice, and never rejects. */
  stop(): Promise<void>;
}

export interface Lease<Member> {
  member: Member;
  /** Returns the member to the pool after `cleanUp`. If `cleanUp` fails, the member is stopped. */
  release(cleanUp?: () => Promise<void>): void;
}

/**
 * Lends up to `POOL_SIZE` members, one job each, so that a slow query does not block the others.
 */
export class Pool<Member extends PoolMember> {
  readonly #create: () => Promise<Member>;
  readonly #idle: Member[] = [];
  readonly #leased = new Set<Member>();
  readonly #limit = pLimit(POOL_SIZE);
  // Stopping idle members frees memory, the database's connection slots and the user's files.
  readonly #idleTimer = setTimeout(() => void stopAll(this.#idle.splice(0)), IDLE_MS).unref();

  constructor(create: () => Promise<Member>) {
    this.#create = create;
  }

  /** Waits for a free member. If `signal` fires before the release, the member is stopped. */
  lease(signal: AbortSignal): Promise<Lease<Member>> {
    return new Promise((resolve, reject) => {
      this.#limit(() => this.#lend(resolve, signal)).catch(reject);
    });
  }

  close(): Promise<void> {
    return stopAll([...this.#idle.splice(0), ...this.#leased]);
  }

  async #lend(deliver: (lease: Lease<Member>) => void, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    let member = this.#idle.pop();
    while (member && !member.isAlive) member = this.#idle.pop();
    member ??= await this.#create();
    this.#leased.add(member);
    try {
      const cleanUp = await untilReleased(member, deliver, signal);
      await cleanUp?.();
      this.#idle.push(member);
      this.#idleTimer.refresh();
    } catch (error) {
      await member.stop();
      throw error;
    } finally {
      this.#leased.delete(member);
    }
  }
}

function untilReleased<Member>(
  member: Member,
  deliver: (lease: Lease<Member>) => void,
  signal: AbortSignal,
): Promise<(() => Promise<void>) | undefined> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    deliver({
      member,
      release(cleanUp): void {
        signal.removeEventListener("abort", abort);
        resolve(cleanUp);
      },
    });
  });
}

async function stopAll(members: readonly PoolMember[]): Promise<void> {
  await Promise.all(members.map((member) => member.stop()));
}

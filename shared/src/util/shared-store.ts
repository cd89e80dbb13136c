/**
 * A key-value store that the replicas of a server share. Every method rejects while the store
 * cannot be reached.
 */
export interface SharedStore {
  readonly isUp: boolean;
  get(key: string): Promise<Buffer | undefined>;
  set(key: string, value: Buffer | string, ttlMs: number): Promise<void>;
  /**
   * Removes a key, and returns whether it existed. If several callers remove one key, only one gets
   * `true`.
   */
  remove(key: string): Promise<boolean>;
  /**
   * Sets a key that does not exist and returns 0. If the key exists, returns the milliseconds until
   * it expires.
   */
  claim(key: string, ttlMs: number): Promise<number>;
  close(): void;
}

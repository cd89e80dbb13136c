/** What replicas have in common. Every method rejects while the store cannot be reached. */
export interface SharedStore {
  readonly isUp: boolean;
  get(key: string): Promise<Buffer | undefined>;
  set(key: string, value: Buffer | string, lifeMs: number): Promise<void>;
  /** Removes a key, and says whether it was there. Of callers at once, only one hears yes. */
  remove(key: string): Promise<boolean>;
  /** Takes a free key for `lifeMs` and returns 0, or else returns how long it is still taken. */
  claim(key: string, lifeMs: number): Promise<number>;
  close(): void;
}

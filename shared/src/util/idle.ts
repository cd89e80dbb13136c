// Lets any part of a server give memory back while no call arrives. The listeners are kept here and
// not in the runtime, because memory belongs to the whole process.

/**
 * How long a server goes without a call before each stage. At `short`, give back what is cheap to
 * make again. At `long`, also give back what took long to make.
 */
export const IDLE_STAGE_MS = { short: 30_000, long: 15 * 60_000 } as const;

export type IdleStage = keyof typeof IDLE_STAGE_MS;

type IdleListener = (stage: IdleStage) => void;

const listeners: IdleListener[] = [];

/**
 * Calls `listener` at each stage of every idle period. A listener is never removed, so add it once
 * for a cache that lives as long as the server.
 *
 * @example
 * onIdle(() => cache.clear());
 */
export function onIdle(listener: IdleListener): void {
  listeners.push(listener);
}

export function announceIdle(stage: IdleStage): void {
  for (const listener of listeners) listener(stage);
}

interface SizedCache {
  readonly size: number;
  readonly calculatedSize: number;
  readonly maxSize: number;
  pop(): unknown;
  purgeStale(): unknown;
}

/**
 * Makes an `LRUCache` that has a `maxSize` shrink to its newest entries in an idle server. It is not
 * emptied, because the next call often continues the last one, and a request may cost quota.
 * `keptShare` is the part of `maxSize` that stays.
 */
export function shrinkWhenIdle(cache: SizedCache, keptShare: number = 1 / 16): void {
  onIdle((stage) => {
    const minEntries = stage === "short" ? 1 : 0;
    cache.purgeStale();
    while (cache.size > minEntries && cache.calculatedSize > cache.maxSize * keptShare) cache.pop();
  });
}

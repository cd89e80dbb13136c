export const KiB = 1024;
export const MiB = 1024 * KiB;
export const GiB = 1024 * MiB;

/** `wrap(padding)` as JSON of exactly `bytes` bytes. */
export function paddedJson(bytes, wrap) {
  return JSON.stringify(wrap("x".repeat(bytes - JSON.stringify(wrap("")).length)));
}

/** An environment in which Node first runs `code`, to change what the test cannot wait for. */
export function preloading(code) {
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` };
}

/** A timer of exactly `milliseconds` fires after two seconds, and so shows that it has that length. */
export function hurrying(milliseconds) {
  return preloading(`const set = setTimeout;
    globalThis.setTimeout = (run, ms, ...rest) => set(run, ms === ${milliseconds} ? 2000 : ms, ...rest);`);
}

import type { Plugin } from "esbuild";

/**
 * linkedom gives every node and attribute a map of event listeners, which is a sixth of the time that
 * a page takes to read. No script runs on those pages, so nothing ever listens.
 */
export const withoutDomEvents: Plugin = {
  name: "without-dom-events",
  setup(build): void {
    build.onLoad({ filter: /linkedom[\\/]esm[\\/]interface[\\/]event-target\.js$/ }, () => ({
      contents: "export class EventTarget {}",
    }));
  },
};

import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

const TIME_LIMIT = /(?<=MAX_CHUNK_PROCESSING_TIME = )\d+/;

/**
 * read-excel-file halves its chunks whenever one takes over 7 ms, but after each it copies all rows
 * so far and recurses. A long sheet so takes quadratic time, and then overflows the stack. With no
 * time limit the chunks double instead. We parse off the main thread, where blocking does no harm.
 */
export const withoutShrinkingChunks: Plugin = {
  name: "without-shrinking-chunks",
  setup(build): void {
    build.onLoad(
      { filter: /read-excel-file[\\/]\w+[\\/]xml[\\/]parseXml\.js$/ },
      async ({ path }) => {
        const source = await readFile(path, "utf8");
        if (!TIME_LIMIT.test(source)) {
          throw new Error("It has changed. Is this plugin still needed?");
        }
        return { contents: source.replace(TIME_LIMIT, "Infinity") };
      },
    );
  },
};

import { pathToFileURL } from "node:url";
import { defineResource, Media, type Resource, type ResourceEntry } from "@org/mcp-shared";
import { completePath } from "../folders/complete.ts";
import { sampleFiles } from "../folders/overview.ts";
import { watchFile } from "../folders/watch.ts";
import { mediaTypeOf, UNKNOWN_TYPE } from "../media/types.ts";
import { withFile } from "../sandbox/open.ts";
import type { Services } from "../services.ts";
import { Decoded } from "../text/decoded.ts";
import { doubtAbout } from "../text/doubt.ts";
import { formatOf } from "../text/format.ts";
import { pathArgument } from "../tools/arguments.ts";

/** A URI may name this machine, and puts a slash before a drive letter. */
function asLocalPath(path: string): string {
  return path.replace(/^localhost(?=\/)/, "").replace(/^\/(?=[a-z]:\/)/i, "");
}

export const file: Resource<Services> = defineResource({
  uri: "file://{+path}",
  name: "file",
  title: "File",
  description:
    "A file in the allowed directories, up to 3.5 MiB. The list shows those nearest the top.",
  input: { path: pathArgument("The file").transform(asLocalPath) },
  complete: { path: completePath },
  list: async ({ sandbox, signal }): Promise<ResourceEntry[]> =>
    (await sampleFiles(sandbox, signal)).map(({ path, relative }) => ({
      uri: pathToFileURL(path).href,
      name: relative,
    })),
  watch: ({ path }, { sandbox, signal }, onChange) => watchFile(sandbox, path, signal, onChange),
  read: ({ path }, { sandbox }) =>
    sandbox.reading(path, (real) =>
      withFile(real, async (opened) => {
        Media.checkSize(path, opened.size);
        const format = await formatOf(opened);
        const bytes = await opened.readAll();
        if (format) {
          const { text, assumed } = new Decoded(bytes.subarray(format.start), format);
          return text + doubtAbout(text, assumed);
        }
        const mimeType = mediaTypeOf(real, bytes) ?? UNKNOWN_TYPE;
        return new Media({ uri: pathToFileURL(real).href, mimeType, bytes });
      }),
    ),
});

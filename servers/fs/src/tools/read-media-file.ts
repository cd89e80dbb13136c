import { pathToFileURL } from "node:url";
import { defineTool, Media, type Tool, ToolError } from "@org/mcp-shared";
import { detectMediaType } from "../read/media-types.ts";
import { withFile } from "../sandbox/open.ts";
import type { Services } from "../setup/services.ts";
import { pathArgument } from "./arguments.ts";

export const readMediaFile: Tool<Services> = defineTool({
  name: "read_media_file",
  title: "Read Media File",
  description:
    "Returns an image or a sound to look at or listen to, and any other file as base64. Up to 3.5 MiB.",
  annotations: { effect: "read" },
  input: { path: pathArgument("The file") },
  output: Media.schema,
  handler: ({ path }, { sandbox }) =>
    sandbox.reading(path, async (file) => {
      const bytes = await withFile(file, ({ readAll, size }) => {
        Media.checkSize(path, size);
        return readAll();
      });
      const mimeType = detectMediaType(file, bytes);
      if (mimeType) return new Media({ uri: pathToFileURL(file).href, mimeType, bytes });
      throw new ToolError("unsupported", `${path} is not the image or sound that its name says.`, {
        hint: "If it may be text, try read_text_file.",
      });
    }),
});

import type { ContentBlock, ReadResourceResult } from "@modelcontextprotocol/client";
import { sliceText } from "@org/mcp-shared/text/format";
import type { Part } from "./models/model.ts";

/** About 50,000 tokens. A longer text would leave too little context for the conversation. */
const MAX_CHARACTERS = 200_000;

/** The image types that both model APIs accept. */
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

/** Converts a server's content block to a message part that a model can read. */
export function toPart(block: ContentBlock): Part {
  if (block.type === "text") return textPart(block.text);
  if (block.type === "resource") return resourcePart(block.resource);
  if (block.type === "resource_link") return { text: `Resource: ${block.uri}` };
  return binaryPart(block.data, block.mimeType);
}

export function resourcePart(resource: ReadResourceResult["contents"][number]): Part {
  if (!("text" in resource)) return binaryPart(resource.blob, resource.mimeType);
  return {
    text: `<resource uri=${JSON.stringify(resource.uri)}>\n${textPart(resource.text).text}\n</resource>`,
  };
}

export function textPart(text: string): { text: string } {
  if (text.length <= MAX_CHARACTERS) return { text };
  return {
    text: `${sliceText(text, MAX_CHARACTERS)}\n[Cut at ${MAX_CHARACTERS} of ${text.length} characters.]`,
  };
}

function binaryPart(base64: string, mimeType = "binary"): Part {
  return IMAGE_TYPE.test(mimeType)
    ? { image: base64, mimeType }
    : { text: `[${mimeType} data, which cannot be shown]` };
}

import type { ContentBlock } from "@modelcontextprotocol/server";
import type { Media } from "../output/media.ts";

export function toBlock(part: string | Media, revision: string | undefined): ContentBlock {
  if (typeof part === "string") return { type: "text", text: part.toWellFormed() };
  const { uri, mimeType, base64 } = part;
  if (mimeType.startsWith("image/")) return { type: "image", data: base64, mimeType };
  // The first revision has no audio block.
  if (mimeType.startsWith("audio/") && revision !== "2024-11-05") {
    return { type: "audio", data: base64, mimeType };
  }
  return { type: "resource", resource: { uri, mimeType, blob: base64 } };
}

import type { ContentBlock, ReadResourceResult } from "@modelcontextprotocol/client";
import { formatBytes } from "@org/mcp-shared/text/format";
import { safeText } from "../terminal/text.ts";

type Contents = ReadResourceResult["contents"][number];

/** Renders a content block as text that is safe to print. Media is only described. */
export function renderBlock(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return renderText(block.text);
    case "resource":
      return `${safeText(`[${block.resource.uri}]`)}\n${renderContents(block.resource)}`;
    case "resource_link":
      return safeText(`[${block.name}: ${block.uri}]`);
    default:
      return describeBinary(block.mimeType, block.data);
  }
}

export function renderContents(contents: Contents): string {
  return "text" in contents
    ? renderText(contents.text)
    : describeBinary(contents.mimeType ?? "binary", contents.blob);
}

export function toBytes(contents: Contents): Buffer {
  return "text" in contents ? Buffer.from(contents.text) : Buffer.from(contents.blob, "base64");
}

function renderText(text: string): string {
  return safeText(text).replace(/\n$/, "");
}

function describeBinary(type: string, base64: string): string {
  return safeText(`[${type}, ${formatBytes(Buffer.byteLength(base64, "base64"))}; --json has it]`);
}

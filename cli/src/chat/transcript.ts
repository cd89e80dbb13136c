import { isObject, type JsonObject, tryParseJson } from "@org/mcp-shared/json";

export type Part = { text: string } | { image: string; mimeType: string };

export interface ToolSpec {
  name: string;
  description: string;
  schema: JsonObject;
}

export interface ToolCall {
  id: string;
  name: string;
  /** As the model wrote it, which need not be valid JSON. */
  json: string;
}

export interface ToolResult {
  id: string;
  parts: Part[];
  isError: boolean;
}

export interface Reply {
  role: "assistant";
  text: string;
  calls: ToolCall[];
  /** The model's own blocks, for an API that wants them back unchanged. */
  blocks?: JsonObject[];
  /** Why the reply ended early, if it did. */
  cutShort?: string | undefined;
}

/** A conversation in a form of our own, which each wire format translates. */
export type Message =
  { role: "user"; parts: Part[] } | Reply | { role: "tool"; results: ToolResult[] };

export interface Conversation {
  system: string;
  tools: ToolSpec[];
  messages: Message[];
}

export type Model = (conversation: Conversation, onText: (text: string) => void) => Promise<Reply>;

export function textOf(parts: Part[]): string {
  return parts
    .map((part) => ("text" in part ? part.text : `[${part.mimeType} image]`))
    .join("\n\n");
}

/** A call's arguments, or `undefined` if they are broken. A call without any may have no text. */
export function argumentsOf({ json }: ToolCall): JsonObject | undefined {
  return [tryParseJson(json.trim() || "{}")].find(isObject);
}

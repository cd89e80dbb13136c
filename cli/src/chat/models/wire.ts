import type { JsonObject } from "@org/mcp-shared/json";
import type { Conversation, Reply } from "../transcript.ts";

export interface ModelSettings {
  model: string;
  maxTokens?: number | undefined;
}

/** One API's way to write a request and to read the reply. */
export interface Wire {
  baseUrl: string;
  keyVariable: string;
  path(basePath: string): string;
  headers(key: string | undefined): Record<string, string>;
  body(conversation: Conversation, settings: ModelSettings): JsonObject;
  /** `events` are the stream's data, or the whole reply of an endpoint that does not stream. */
  read(events: AsyncIterable<unknown>, onText: (text: string) => void): Promise<Reply>;
}

/** The last event of an OpenAI stream, and the only one that is not JSON. */
export const DONE = "[DONE]";

export const BROKE_OFF = "the reply broke off";

import type { JsonObject } from "@org/mcp-shared/json";
import * as z from "zod";
import {
  INCOMPLETE_REPLY,
  type Message,
  type ModelApi,
  type Part,
  parseCallArguments,
  type Reply,
  type ToolCall,
} from "./model.ts";

/** The API requires `max_tokens` in every request. */
const DEFAULT_MAX_TOKENS = 8192;
const TRUNCATION_REASONS = ["max_tokens", "refusal", "model_context_window_exceeded"];

const block = z.looseObject({ type: z.string() });
const event = z.object({
  type: z.string().optional(),
  index: z.number().default(0),
  content_block: block.optional(),
  delta: z.looseObject({ stop_reason: z.string().nullish() }).optional(),
  // These two fields are set in a reply that is not streamed.
  content: z.array(block).optional(),
  stop_reason: z.string().nullish(),
});

/** Anthropic's Messages API. */
export const anthropic: ModelApi = {
  baseUrl: "https://api.anthropic.com",
  keyVariable: "ANTHROPIC_API_KEY",
  path: (base) => `${base.replace(/\/v1(\/messages)?$/, "")}/v1/messages`,
  headers: (key) => ({ "anthropic-version": "2023-06-01", ...(key && { "x-api-key": key }) }),

  body: ({ system, tools, messages }, { model, maxTokens = DEFAULT_MAX_TOKENS }) => ({
    model,
    stream: true,
    max_tokens: maxTokens,
    system,
    messages: messages.map(toApiMessage).filter(({ content }) => content.length > 0),
    tools: tools.map(({ name, description, schema }) => ({
      name,
      description,
      input_schema: schema,
    })),
  }),

  async read(events, onText): Promise<Reply> {
    const blocks = new Map<number, JsonObject>();
    let text = "";
    let stopReason: string | undefined;
    const emitText = (piece: unknown): void => {
      if (typeof piece !== "string") return;
      text += piece;
      onText(piece);
    };
    for await (const data of events) {
      const { index, content_block, delta, content, stop_reason } = event.parse(data);
      const startedBlocks = content ?? (content_block ? [content_block] : []);
      for (const [offset, started] of startedBlocks.entries()) {
        blocks.set(index + offset, started);
        emitText(started.text);
      }
      const current = blocks.get(index);
      for (const field of ["text", "thinking", "signature", "partial_json"]) {
        if (current && delta?.[field]) current[field] = `${current[field] ?? ""}${delta[field]}`;
      }
      emitText(delta?.text);
      stopReason = delta?.stop_reason ?? stop_reason ?? stopReason;
    }
    if (!stopReason) throw new Error(INCOMPLETE_REPLY);
    return {
      role: "assistant",
      text,
      ...finishBlocks([...blocks.values()]),
      truncationReason: TRUNCATION_REASONS.includes(stopReason) ? stopReason : undefined,
    };
  },
};

function finishBlocks(streamed: JsonObject[]): Pick<Reply, "calls" | "blocks"> {
  const calls: ToolCall[] = [];
  const blocks = streamed.map(({ partial_json, ...block }) => {
    if (block.type !== "tool_use") return block;
    const json = String(partial_json ?? JSON.stringify(block.input ?? {}));
    const call = { id: String(block.id), name: String(block.name), json };
    calls.push(call);
    return { ...block, input: parseCallArguments(call) ?? {} };
  });
  return { calls, blocks };
}

function toApiMessage(message: Message): { role: string; content: JsonObject[] } {
  if (message.role === "user") return { role: "user", content: toBlocks(message.parts) };
  if (message.role === "assistant") {
    return {
      role: "assistant",
      content: (message.blocks ?? [{ type: "text", text: message.text }]).filter(isNotBlank),
    };
  }
  const content = message.results.map(({ id, parts, isError }) => ({
    type: "tool_result",
    tool_use_id: id,
    content: toBlocks(parts),
    is_error: isError,
  }));
  return { role: "user", content };
}

function toBlocks(parts: Part[]): JsonObject[] {
  return parts
    .map((part) =>
      "text" in part
        ? { type: "text", text: part.text }
        : {
            type: "image",
            source: { type: "base64", media_type: part.mimeType, data: part.image },
          },
    )
    .filter(isNotBlank);
}

/** The API refuses an empty text block, even a block that the model itself wrote. */
function isNotBlank({ type, text }: JsonObject): boolean {
  return type !== "text" || String(text).trim() !== "";
}

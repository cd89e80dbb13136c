import { randomUUID } from "node:crypto";
import type { JsonObject } from "@org/mcp-shared/json";
import * as z from "zod";
import {
  argumentsOf,
  type Message,
  type Part,
  type Reply,
  type ToolCall,
  textOf,
} from "../transcript.ts";
import { BROKE_OFF, DONE, type Wire } from "./wire.ts";

const callPiece = z.object({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
});
const delta = z.object({
  content: z.string().nullish(),
  refusal: z.string().nullish(),
  tool_calls: z.array(callPiece).nullish(),
});
const choice = z.object({
  delta: delta.nullish(),
  message: delta.nullish(),
  finish_reason: z.string().nullish(),
});
const chunk = z.object({ choices: z.array(choice).nullish() });

type OpenCall = ToolCall & { index: number | null | undefined };

/** Chat completions, as OpenAI, Ollama, llama.cpp and most gateways speak it. */
export const openai: Wire = {
  baseUrl: "https://api.openai.com/v1",
  keyVariable: "OPENAI_API_KEY",
  path: (base) => `${base.replace(/\/chat\/completions$/, "") || "/v1"}/chat/completions`,
  headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),

  body: ({ system, tools, messages }, { model, maxTokens }) => ({
    model,
    stream: true,
    max_completion_tokens: maxTokens,
    messages: [{ role: "system", content: system }, ...messages.flatMap(toWire)],
    // An empty list is refused.
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, schema: parameters }) => ({
        type: "function",
        function: { name, description, parameters },
      })),
    }),
  }),

  async read(events, onText): Promise<Reply> {
    const calls: OpenCall[] = [];
    let text = "";
    let end: string | undefined;
    for await (const event of events) {
      if (event === DONE) {
        end ??= "stop";
        break;
      }
      // A chunk that reports usage has no choice.
      const { delta, message, finish_reason } = chunk.parse(event).choices?.[0] ?? {};
      const { content, refusal, tool_calls } = delta ?? message ?? {};
      const piece = content || refusal || "";
      text += piece;
      onText(piece);
      for (const call of tool_calls ?? []) addPiece(calls, call);
      end = finish_reason || (message ? "stop" : end);
    }
    if (!end) throw new Error(BROKE_OFF);
    // Gateways end a turn of calls with "stop", so the calls alone say that there are some.
    const cutShort = ["length", "content_filter"].includes(end) ? end : undefined;
    for (const call of calls) call.id ||= `call_${randomUUID().slice(0, 8)}`;
    return { role: "assistant", text, calls, cutShort };
  },
};

/** Ollama's `index` may be missing or always 0, so a new id also means a new call. */
function addPiece(
  calls: OpenCall[],
  { index, id, function: piece }: z.output<typeof callPiece>,
): void {
  const name = piece?.name ?? "";
  const open = calls.findLast(
    (call) => (!id || call.id === id) && call.index === (index ?? call.index),
  );
  // With no id at all, a name after whole arguments is what starts the next call.
  const isNext = !open || (!id && name !== "" && open.json !== "" && argumentsOf(open));
  const call = isNext ? { id: id ?? "", name, json: "", index } : open;
  if (isNext) calls.push(call);
  call.name ||= name;
  // llama.cpp has sent the arguments as an object.
  const args = piece?.arguments ?? "";
  call.json += typeof args === "string" ? args : JSON.stringify(args);
}

function toWire(message: Message): JsonObject[] {
  if (message.role === "user") return [{ role: "user", content: contentOf(message.parts) }];
  if (message.role === "tool") {
    // This format has no error flag, and takes no image from a tool.
    return message.results.map(({ id, parts, isError }) => ({
      role: "tool",
      tool_call_id: id,
      content: `${isError ? "Error: " : ""}${textOf(parts)}`,
    }));
  }
  if (message.calls.length === 0) return [{ role: "assistant", content: message.text }];
  const tool_calls = message.calls.map((call) => ({
    id: call.id,
    type: "function",
    // Local servers parse the history, and would refuse all of it over one broken call.
    function: { name: call.name, arguments: JSON.stringify(argumentsOf(call) ?? {}) },
  }));
  return [{ role: "assistant", content: message.text || null, tool_calls }];
}

/** Plain text where possible, since not every local server takes a list. */
function contentOf(parts: Part[]): string | JsonObject[] {
  if (parts.every((part) => "text" in part)) return textOf(parts);
  return parts.map((part) =>
    "text" in part
      ? { type: "text", text: part.text }
      : { type: "image_url", image_url: { url: `data:${part.mimeType};base64,${part.image}` } },
  );
}

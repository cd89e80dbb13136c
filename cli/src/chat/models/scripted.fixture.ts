// A fake model on loopback that answers from a script, in the format of either API.
import { serveLoopback } from "@org/mcp-shared/testing";

export const APIS = ["openai", "anthropic"];

export const sse = (...events) => ({
  headers: { "content-type": "text/event-stream" },
  body: events
    .map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`)
    .join(""),
});

const pieces = (text) => text.match(/.{1,7}/gs) ?? [];
const json = (args) => (typeof args === "string" ? args : JSON.stringify(args));

const FORMATS = {
  openai: {
    stream({ text = "", calls, isCut }) {
      const deltas = [
        ...pieces(text).map((content) => ({ content })),
        ...calls.flatMap(({ id, name, args }, index) => [
          { tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] },
          ...pieces(json(args)).map((part) => ({
            tool_calls: [{ index, function: { arguments: part } }],
          })),
        ]),
      ];
      const end = calls.length > 0 ? "tool_calls" : "stop";
      return sse(
        ...deltas.map((delta) => ({ choices: [{ delta, finish_reason: null }] })),
        { choices: [{ delta: {}, finish_reason: isCut ? "length" : end }] },
        { choices: [], usage: { total_tokens: 9 } },
        "[DONE]",
      );
    },
    read: ({ tools = [], messages }) => ({
      tools: tools.map((tool) => tool.function.name),
      userTexts: messages.filter(({ role }) => role === "user").map(({ content }) => content),
      callIds: messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id)),
      results: messages
        .filter(({ role }) => role === "tool")
        .map(({ tool_call_id: id, content }) => ({
          id,
          text: content,
          isError: content.startsWith("Error: "),
        })),
    }),
  },
  anthropic: {
    stream({ text = "", calls, isCut }) {
      const blocks = [
        [{ type: "text", text: "" }, pieces(text).map((text) => ({ type: "text_delta", text }))],
        ...calls.map(({ id, name, args }) => [
          { type: "tool_use", id, name, input: {} },
          pieces(json(args)).map((partial_json) => ({ type: "input_json_delta", partial_json })),
        ]),
      ];
      const end = calls.length > 0 ? "tool_use" : "end_turn";
      return sse(
        { type: "message_start", message: { role: "assistant", content: [] } },
        { type: "ping" },
        ...blocks.flatMap(([content_block, deltas], index) => [
          { type: "content_block_start", index, content_block },
          ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
          { type: "content_block_stop", index },
        ]),
        { type: "message_delta", delta: { stop_reason: isCut ? "max_tokens" : end } },
        { type: "message_stop" },
      );
    },
    read({ tools, messages }) {
      const ofType = (type, blocks) => blocks.filter((block) => block.type === type);
      const joinText = (blocks) =>
        ofType("text", blocks)
          .map(({ text }) => text)
          .join("\n\n");
      const blocks = messages.flatMap(({ content }) => content);
      return {
        tools: tools.map(({ name }) => name),
        userTexts: messages
          .filter(({ role }) => role === "user")
          .map(({ content }) => joinText(content))
          .filter(Boolean),
        callIds: ofType("tool_use", blocks).map(({ id }) => id),
        results: ofType("tool_result", blocks).map((block) => ({
          id: block.tool_use_id,
          text: joinText(block.content),
          isError: block.is_error,
        })),
      };
    },
  },
};

/**
 * Each turn is `{ text, calls: [[name, args]], isCut }`, or a function from the request to such a
 * turn. Like the real APIs, the fake refuses a conversation in which a call has no result.
 */
export async function scriptedModel(api, ...turns) {
  const seen = [];
  const { origin, requests } = await serveLoopback(({ url, body }) => {
    if (url.pathname !== { openai: "/v1/chat/completions", anthropic: "/v1/messages" }[api]) {
      return { status: 404 };
    }
    const request = FORMATS[api].read(JSON.parse(body));
    const planned = turns[seen.push(request) - 1];
    if (!planned || request.callIds.join() !== request.results.map(({ id }) => id).join()) {
      return { status: 400, json: { error: { message: "The script does not expect this." } } };
    }
    const { calls = [], ...turn } = typeof planned === "function" ? planned(request) : planned;
    const numbered = calls.map(([name, args], index) => ({
      id: `c${seen.length}_${index}`,
      name,
      args,
    }));
    return FORMATS[api].stream({ ...turn, calls: numbered });
  });
  const model = api === "anthropic" ? "claude-scripted" : "scripted";
  return { seen, requests, flags: ["--model", model, "--base-url", `${origin}/v1`] };
}

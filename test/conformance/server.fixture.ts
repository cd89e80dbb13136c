// The tools, resources and prompts that the official conformance suite asks for by name.
import { setTimeout as sleep } from "node:timers/promises";
import { MissingRequiredClientCapabilityError } from "@modelcontextprotocol/server";
import {
  definePrompt,
  defineResource,
  defineServer,
  defineTool,
  Media,
  serve,
  ToolError,
  withMedia,
} from "@org/mcp-shared";
import * as z from "zod";

const media = (mimeType, uri = "test://media") =>
  new Media({ uri, mimeType, bytes: Buffer.from("bytes") });
const about = (name) => ({
  name,
  title: name,
  description: `For the scenario that uses ${name}.`,
  input: {},
});
const tool = (name, handler, more) =>
  defineTool({
    ...about(name),
    annotations: { effect: "read" },
    output: z.string(),
    handler,
    ...more,
  });
const mediaTool = (name, mimeType) => tool(name, () => media(mimeType), { output: Media.schema });
const askingTool = (name, ...questions) =>
  tool(
    name,
    async (_args, { ask }) => {
      const answers = [];
      for (const [key, fields] of questions) answers.push(await ask(`Your ${key}?`, fields, key));
      return JSON.stringify(answers);
    },
    { asks: true },
  );
const resource = (uri, read, more) => defineResource({ ...about(uri), uri, read, ...more });
const prompt = (name, message, input = {}) => definePrompt({ ...about(name), input, message });
const NAME = ["user_name", { name: z.string() }];
const OK = ["confirm", { ok: z.boolean() }];
const text = z.string().describe("Any text.");

await serve(
  defineServer({
    name: "conformance",
    version: "1.0.0",
    description: "A fixture.",
    options: {},
    context: () => ({}),
    tools: [
      tool("test_simple_text", () => "Plain text."),
      tool("test_logging_tool", () => "Nothing was logged to the client."),
      mediaTool("test_image_content", "image/png"),
      mediaTool("test_audio_content", "audio/wav"),
      mediaTool("test_embedded_resource", "text/plain"),
      tool("test_multiple_content_types", () =>
        withMedia("Mixed.", media("image/png"), media("application/json")),
      ),
      tool("test_error_handling", () =>
        Promise.reject(new ToolError("conflict", "It always fails.")),
      ),
      tool("test_tool_with_progress", async (_args, { progress }) => {
        for (const done of [0, 50, 100]) await sleep(120, progress(done, 100));
        return "Done.";
      }),
      tool("test_missing_capability", () => {
        throw new MissingRequiredClientCapabilityError({ requiredCapabilities: { sampling: {} } });
      }),
      askingTool("test_streaming_elicitation", NAME),
      askingTool("test_input_required_result_elicitation", NAME),
      askingTool("test_input_required_result_request_state", OK),
      askingTool("test_input_required_result_tampered_state", OK),
      askingTool("test_input_required_result_multi_round", NAME, ["colour", { color: z.string() }]),
    ],
    resources: [
      resource("test://static-text", () => "Plain text."),
      resource("test://static-binary", () => media("image/png")),
      resource("test://template/{id}/data", ({ id }) => JSON.stringify({ id }), {
        input: { id: z.string() },
      }),
      resource("test://watched-resource", () => "It never changes.", { watch: async () => {} }),
    ],
    prompts: [
      prompt("test_simple_prompt", () => "Plain text."),
      prompt("test_prompt_with_arguments", ({ arg1, arg2 }) => `${arg1} and ${arg2}`, {
        arg1: text,
        arg2: text,
      }),
      prompt(
        "test_prompt_with_embedded_resource",
        ({ resourceUri }) => [media("text/plain", resourceUri), "Read it."],
        { resourceUri: text },
      ),
      prompt("test_prompt_with_image", () => [media("image/png"), "Describe it."]),
      prompt(
        "test_input_required_result_prompt",
        async (_args, { ask }) => (await ask("On what?", { context: z.string() })).context,
      ),
    ],
  }),
);

import type { Prompt as PublishedPrompt } from "@modelcontextprotocol/server";
import type { Prompt } from "../define/prompt.ts";
import { sliceText } from "../text/format.ts";
import type { Connection } from "./connection.ts";
import { findByName } from "./failure.ts";
import { orInputRequired } from "./input-needed.ts";

const CUT_NOTICE = "\n\n[This message is cut short. Use the server's tools to read the rest.]";

export function servePrompts<Services>(connection: Connection<Services>): void {
  const { server, runtime } = connection;

  server.setRequestHandler("prompts/list", () => ({ prompts: runtime.prompts.map(publishPrompt) }));

  server.setRequestHandler("prompts/get", ({ params }, request) => {
    const prompt = findByName("prompt", params.name, runtime.prompts, runtime.secrets);
    return orInputRequired(
      connection.answer(request, async (context) => {
        const whole = await prompt.message(params.arguments ?? {}, context);
        const text =
          whole.length <= context.maxOutput
            ? whole
            : sliceText(whole, context.maxOutput - CUT_NOTICE.length) + CUT_NOTICE;
        return {
          description: prompt.description,
          messages: [{ role: "user" as const, content: { type: "text" as const, text } }],
        };
      }),
    );
  });
}

/** A prompt as `prompts/list` shows it. */
function publishPrompt<Services>(prompt: Prompt<Services>): PublishedPrompt {
  const { properties = {}, required = [] } = prompt.inputSchema;
  return {
    name: prompt.name,
    title: prompt.title,
    description: prompt.description,
    arguments: Object.entries(properties).map(([name, schema]) => ({
      name,
      description: typeof schema === "object" ? schema.description : undefined,
      required: required.includes(name),
    })),
  };
}

import type * as z from "zod";
import type { JsonObject } from "../../util/json.ts";
import { type Arguments, Input } from "../input/input.ts";
import type { JsonSchema } from "../input/json-schema.ts";
import type { Media } from "../output/media.ts";
import type { Asking, AskingFactory, CallContext, Completers } from "./context.ts";

/** Text, or several messages of which some are media. */
type Message = string | Array<string | Media>;

export interface PromptDefinition<Services, Shape extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  /** Hosts send every prompt argument as text; it is repaired to the declared type. */
  input: Shape;
  complete?: Completers<Services, keyof NoInfer<Shape>>;
  /** The message that the user sends by choosing this prompt. */
  message(
    args: Arguments<Shape>,
    context: Services & CallContext & Pick<Asking, "ask">,
  ): Message | Promise<Message>;
}

export interface Prompt<Services = unknown> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly inputSchema: JsonSchema;
  readonly complete: Completers<Services>;
  readonly message: (
    sent: JsonObject,
    context: Services & CallContext,
    asking: AskingFactory,
  ) => Promise<Message>;
}

export function definePrompt<Services, Shape extends z.ZodRawShape>(
  definition: PromptDefinition<Services, Shape>,
): Prompt<Services> {
  const { input: shape, complete = {}, message, ...facts } = definition;
  const input = new Input(shape);
  return {
    ...facts,
    inputSchema: input.schema,
    complete,
    message: async (sent, context, asking) =>
      message(input.parse(sent), { ...context, ...asking(sent, false) }),
  };
}

import * as z from "zod";
import { isObject, type JsonObject } from "../../util/json.ts";
import { type Arguments, Input } from "../input/input.ts";
import type { JsonSchema } from "../input/json-schema.ts";
import { Attached, type Attachments } from "../output/attachments.ts";
import { asPage, capPage, type Rendered } from "../output/cap.ts";
import { Media } from "../output/media.ts";
import { Page } from "../output/page.ts";
import { publishedOutputSchema } from "../output/schema.ts";
import type { Asking, AskingFactory, CallContext } from "./context.ts";
import type { Resource } from "./resource.ts";

export interface Annotations {
  /** `read` changes nothing, `add` only creates, and `destroy` may overwrite or remove. */
  effect: "read" | "add" | "destroy";
  /** Whether a second, equal call changes nothing more. A read always counts as idempotent. */
  idempotent?: boolean;
  /** Whether the tool reaches beyond the user's own machine and data. */
  openWorld?: boolean;
}

type Body<Output extends z.ZodType> = z.input<Output> | Page<z.input<Output>>;
type Returned<Output extends z.ZodType> = Body<Output> | Attached<Body<Output>>;

export interface ToolDefinition<Services, Shape extends z.ZodRawShape, Output extends z.ZodType> {
  name: string;
  title: string;
  /** What the tool does and when to use it, for the model. */
  description: string;
  annotations: Annotations;
  /** Set it if the handler calls `ask` or `confirm`. It adds the `confirm` argument. */
  asks?: boolean;
  /** The MCP App that shows the result. Made with `defineView`, and listed among the resources. */
  view?: Resource;
  input: Shape;
  /** What models also call an argument, where ignoring that key would answer another question. */
  misnomers?: Partial<Record<keyof NoInfer<Shape> & string, RegExp>>;
  /** `z.object(…)` for data, `z.string()` for text, or `Media.schema`. */
  output: Output;
  /** Returns the result or throws a `ToolError`. */
  handler(
    args: Arguments<Shape>,
    context: Services & CallContext & Asking,
  ): NoInfer<Returned<Output>> | Promise<NoInfer<Returned<Output>>>;
  /** The result as text. Without it, data is shown as JSON. */
  render?(result: z.output<Output>): string;
}

export type ToolOutput = (Rendered & Attachments) | Media;

export interface Tool<Services = unknown> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly annotations: Annotations;
  readonly viewUri: string | undefined;
  readonly inputSchema: JsonSchema;
  readonly outputSchema: JsonSchema;
  /** Repairs and validates the arguments, runs the handler, then renders and caps its result. */
  readonly call: (
    sent: JsonObject,
    context: Services & CallContext,
    asking: AskingFactory,
  ) => Promise<ToolOutput>;
}

const confirmArgument = z
  .boolean()
  .optional()
  .describe("Set to true only after a confirmation_required error, once the user has agreed.");

export function defineTool<Services, Shape extends z.ZodRawShape, Output extends z.ZodType>(
  definition: ToolDefinition<Services, Shape, Output>,
): Tool<Services> {
  const { name, title, description, annotations, asks, misnomers, output } = definition;
  const input = new Input<Shape>(
    { ...definition.input, ...(asks && { confirm: confirmArgument }) },
    // An unsupported `dryRun` must never turn into a real write.
    { extraKeys: annotations.effect === "read" ? "ignore" : "refuse", misnomers },
  );

  const render = (returned: unknown): Rendered => {
    const result = output.parse(returned);
    const text =
      definition.render?.(result) ?? (typeof result === "string" ? result : JSON.stringify(result));
    return { text, structured: isObject(result) ? result : { content: result } };
  };

  return {
    name,
    title,
    description,
    annotations,
    viewUri: definition.view?.uri,
    inputSchema: input.schema,
    outputSchema: publishedOutputSchema(output),
    async call(sent, context, asking): Promise<ToolOutput> {
      const repaired = input.repair(sent);
      const args = input.validate(repaired);
      const { confirm, ...bound } = repaired;
      const helpers = asks ? asking(bound, confirm === true) : undeclaredAsking(name);
      const returned = await definition.handler(args, { ...context, ...helpers });
      if (returned instanceof Media) return returned;
      const { result, attachments } =
        returned instanceof Attached ? returned : new Attached(returned, {});
      const rendered = capPage(result instanceof Page ? result : asPage(result), {
        render,
        args: bound,
        maxCharacters: context.maxOutput,
        hasChanged: annotations.effect !== "read",
      });
      return { ...rendered, ...attachments };
    },
  };
}

function undeclaredAsking(tool: string): Asking {
  const refuse = (): Promise<never> =>
    Promise.reject(new Error(`${tool} asks the user, so its definition needs "asks: true".`));
  return { ask: refuse, confirm: refuse };
}

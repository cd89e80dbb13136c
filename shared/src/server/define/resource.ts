import type * as z from "zod";
import type { JsonObject } from "../../util/json.ts";
import { type Arguments, Input } from "../input/input.ts";
import type { Media } from "../output/media.ts";
import type { CallContext, Completers } from "./context.ts";

/** One concrete resource that a template stands for. */
export interface ResourceEntry {
  uri: string;
  name: string;
  description?: string;
  mimeType?: string;
}

/** Text, bytes, or text of another type than the definition's `mimeType`. */
export type ResourceBody = string | Media | { text: string; mimeType: string };

interface ResourceFacts<Services> {
  /** A fixed URI, or an RFC 6570 template such as `db://{source}/schema`. */
  uri: string;
  name: string;
  title: string;
  description: string;
  mimeType?: string;
  /** The resources of a template that are worth showing in a host's picker. */
  list?: (context: Services & CallContext) => ResourceEntry[] | Promise<ResourceEntry[]>;
}

export interface ResourceDefinition<Services, Shape extends z.ZodRawShape>
  extends ResourceFacts<Services> {
  /** The template's variables, which arrive percent-decoded. `{}` for a fixed URI. */
  input: Shape;
  complete?: Completers<Services, keyof NoInfer<Shape>>;
  read(
    variables: Arguments<Shape>,
    context: Services & CallContext,
  ): ResourceBody | Promise<ResourceBody>;
  /** Lets clients subscribe. It resolves once it is watching, and stops when the context's signal fires. */
  watch?: Watcher<Arguments<Shape>, Services>;
}

type Watcher<Variables, Services> = (
  variables: Variables,
  context: Services & CallContext,
  onChange: () => void,
) => Promise<void>;

export interface Resource<Services = unknown> extends ResourceFacts<Services> {
  readonly complete: Completers<Services>;
  readonly read: (variables: JsonObject, context: Services & CallContext) => Promise<ResourceBody>;
  readonly watch: Watcher<JsonObject, Services> | undefined;
}

export function defineResource<Services, Shape extends z.ZodRawShape>(
  definition: ResourceDefinition<Services, Shape>,
): Resource<Services> {
  const { input: shape, complete = {}, read, watch, ...facts } = definition;
  const input = new Input(shape);
  return {
    ...facts,
    complete,
    read: async (variables, context) => read(input.parse(variables), context),
    watch:
      watch &&
      (async (variables, ...rest): Promise<void> => watch(input.parse(variables), ...rest)),
  };
}

import { error, type Finding } from "../finding.ts";
import type { Contract } from "./contract.ts";
import { schemaBreaks } from "./schema-breaks.ts";

/** What a program that was written against `before` would trip over in `after`. */
export function* breakingChanges(before: Contract, after: Contract): Generator<Finding> {
  for (const era of before.eras.filter((era) => !after.eras.includes(era))) {
    yield error(era, "The protocol era is no longer served.");
  }

  for (const old of before.tools) {
    const { name } = old;
    const tool = after.tools.find((tool) => tool.name === name);
    if (!tool) {
      yield error(name, "The tool is gone.");
      continue;
    }
    if (old.readOnly && !tool.readOnly) yield error(name, "The tool is no longer read-only.");
    else if (tool.destructive && !old.destructive) yield error(name, "The tool now destroys.");
    yield* schemaBreaks(old.inputSchema, tool.inputSchema, "argument", name);
    if (old.outputSchema && !tool.outputSchema) yield error(name, "The output schema is gone.");
    else if (old.outputSchema) {
      yield* schemaBreaks(old.outputSchema, tool.outputSchema, "result field", name);
    }
  }

  for (const old of before.prompts) {
    const prompt = after.prompts.find(({ name }) => name === old.name);
    if (!prompt) yield error(old.name, "The prompt is gone.");
    else yield* schemaBreaks(schemaOf(old), schemaOf(prompt), "argument", old.name);
  }

  for (const template of before.resourceTemplates) {
    if (!after.resourceTemplates.includes(template)) {
      yield error(template, "The resource template is gone.");
    }
  }
}

function schemaOf({ required, optional }: Contract["prompts"][number]): unknown {
  const properties = Object.fromEntries([...required, ...optional].map((name) => [name, {}]));
  return { type: "object", properties, required };
}

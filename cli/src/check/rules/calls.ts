import { INTERNAL_ERROR } from "@modelcontextprotocol/client";
import { fieldsOf } from "../../wire/message.ts";
import { error, type Finding, warning } from "../finding.ts";
import type { Survey, Visit } from "../survey.ts";
import type { Trial } from "../trials.ts";
import { compile } from "../validator.ts";

export function* unknownTool(survey: Survey): Generator<Finding> {
  for (const { reply, silence } of trialsFor(survey, "unknown")) {
    const say = (outcome: string): string =>
      `A tool that does not exist was called, and ${outcome}. Answer with JSON-RPC error -32602.`;
    if (fieldsOf(reply?.result).isError) yield warning("tools/call", say("got an isError result"));
    else if (!reply?.error) yield error("tools/call", say(silence ?? "it succeeded"));
  }
}

export function* invalidArguments(survey: Survey): Generator<Finding> {
  const advice = "Check the arguments, and say in an isError result what is wrong.";
  for (const { name, reply, silence, arguments: args } of trialsFor(survey, "invalid")) {
    const sent = `It was called with ${JSON.stringify(args)}, against its schema, and`;
    if (!reply) yield error(name, `${sent} ${silence}. ${advice}`);
    else if (fieldsOf(reply.error).code === INTERNAL_ERROR) {
      yield warning(name, `${sent} reported an internal error. ${advice}`);
    } else if ("result" in reply && !fieldsOf(reply.result).isError) {
      yield error(name, `${sent} succeeded. ${advice}`);
    }
  }
}

export function* toolResult({ visits }: Survey): Generator<Finding> {
  for (const { tools, trials } of visits) {
    for (const { name, purpose, reply, silence } of trials) {
      if (purpose === "valid" && !reply) {
        yield error(name, `It was called with no arguments, and ${silence}.`);
      }
      const schema = tools.find((tool) => tool.name === name)?.outputSchema;
      const { isError, resultType, structuredContent } = fieldsOf(reply?.result);
      if (!schema || !reply?.result || isError || resultType === "input_required") continue;
      const { validate } = compile(schema);
      const problem =
        structuredContent === undefined ? "it is missing" : validate?.(structuredContent);
      if (problem) {
        yield error(
          name,
          `structuredContent must match outputSchema, but ${problem}. Clients throw.`,
        );
      }
    }
  }
}

function trialsFor({ visits }: Survey, purpose: Trial["purpose"]): Visit["trials"] {
  return visits.flatMap(({ trials }) => trials).filter((trial) => trial.purpose === purpose);
}

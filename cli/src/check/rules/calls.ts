// Rules on how the server answers the check's test calls.
import { INTERNAL_ERROR } from "@modelcontextprotocol/client";
import { asObject } from "../../protocol/message.ts";
import type { Inspection, Session } from "../inspect/inspect.ts";
import type { TestCall } from "../inspect/test-calls.ts";
import { error, type Finding, warning } from "./finding.ts";
import { compile } from "./validator.ts";

export function* unknownTool(inspection: Inspection): Generator<Finding> {
  for (const { reply, noReplyReason } of callsWithPurpose(inspection, "unknown")) {
    const describe = (outcome: string): string =>
      `A tool that does not exist was called, and ${outcome}. Answer with JSON-RPC error -32602.`;
    if (asObject(reply?.result).isError) {
      yield warning("tools/call", describe("got an isError result"));
    } else if (!reply?.error) yield error("tools/call", describe(noReplyReason ?? "it succeeded"));
  }
}

export function* invalidArguments(inspection: Inspection): Generator<Finding> {
  const advice = "Check the arguments, and say in an isError result what is wrong.";
  for (const { name, reply, noReplyReason, arguments: args } of callsWithPurpose(
    inspection,
    "invalid",
  )) {
    const sent = `It was called with ${JSON.stringify(args)}, against its schema, and`;
    if (!reply) yield error(name, `${sent} ${noReplyReason}. ${advice}`);
    else if (asObject(reply.error).code === INTERNAL_ERROR) {
      yield warning(name, `${sent} reported an internal error. ${advice}`);
    } else if ("result" in reply && !asObject(reply.result).isError) {
      yield error(name, `${sent} succeeded. ${advice}`);
    }
  }
}

export function* toolResult({ sessions }: Inspection): Generator<Finding> {
  for (const { tools, testCalls } of sessions) {
    for (const { name, purpose, reply, noReplyReason } of testCalls) {
      if (purpose === "valid" && !reply) {
        yield error(name, `It was called with no arguments, and ${noReplyReason}.`);
      }
      const schema = tools.find((tool) => tool.name === name)?.outputSchema;
      const { isError, resultType, structuredContent } = asObject(reply?.result);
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

function callsWithPurpose(
  { sessions }: Inspection,
  purpose: TestCall["purpose"],
): Session["testCalls"] {
  return sessions
    .flatMap(({ testCalls }) => testCalls)
    .filter((testCall) => testCall.purpose === purpose);
}

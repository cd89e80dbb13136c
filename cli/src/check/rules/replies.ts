import { METHOD_NOT_FOUND, specTypeSchemas } from "@modelcontextprotocol/client";
import type { JsonObject } from "@org/mcp-shared/json";
import type { Era } from "../../target/protocol.ts";
import { fieldsOf, isReply, textOf } from "../../wire/message.ts";
import { error, type Finding, warning } from "../finding.ts";
import type { Exchange } from "../probe.ts";
import { MAX_PAGES, type Survey } from "../survey.ts";

type SpecType = keyof typeof specTypeSchemas;

const RESULT_TYPES: Record<string, SpecType> = {
  initialize: "InitializeResult",
  "server/discover": "DiscoverResult",
  "tools/list": "ListToolsResult",
  "tools/call": "CallToolResult",
  "resources/list": "ListResourcesResult",
  "resources/templates/list": "ListResourceTemplatesResult",
  "prompts/list": "ListPromptsResult",
};
const ISSUES_SHOWN = 5;

export function* replySchema({ visits }: Survey): Generator<Finding> {
  for (const { era, exchanges, unasked } of visits) {
    for (const exchange of exchanges) {
      for (const problem of problemsOf(exchange, era)) yield error(exchange.method, problem);
    }
    for (const message of unasked) {
      if (isReply(message)) {
        yield error(`id ${textOf(message.id)}`, "A reply answers no request.");
      } else {
        for (const problem of breaches("JSONRPCMessage", message)) yield error("server", problem);
      }
    }
    for (const method of Object.keys(RESULT_TYPES)) {
      const lastPage = exchanges.filter((exchange) => exchange.method === method)[MAX_PAGES - 1];
      if (fieldsOf(lastPage?.reply?.result).nextCursor) {
        yield warning(method, `Only the first ${MAX_PAGES} pages were checked. Does the list end?`);
      }
    }
  }
}

function* problemsOf({ method, reply, silence }: Exchange, era: Era): Generator<string> {
  // Other rules judge whether a call should have failed.
  const mustSucceed = method !== "tools/call";
  if (!reply) {
    if (mustSucceed) yield `The server declares this capability, but ${silence}.`;
  } else if ("error" in reply) {
    yield* breaches("JSONRPCErrorResponse", reply);
    const { code, message } = fieldsOf(reply.error);
    const isOptional = method === "resources/templates/list" && code === METHOD_NOT_FOUND;
    if (mustSucceed && !isOptional) {
      yield `The server declares this capability, but answers: ${textOf(message)}`;
    }
  } else {
    yield* breaches("JSONRPCResultResponse", reply);
    yield* resultProblems(method, fieldsOf(reply.result), era);
  }
}

/** The SDK's schemas serve both eras and fill in defaults, so what they leave open is added here. */
function* resultProblems(method: string, result: JsonObject, era: Era): Generator<string> {
  const isCall = method === "tools/call";
  if (era === "modern" && isCall && result.resultType === "input_required") {
    if (!result.inputRequests && !result.requestState) {
      yield "An input_required result needs inputRequests or requestState.";
    }
    return;
  }
  yield* breaches(RESULT_TYPES[method] ?? "Result", result);
  if (isCall && result.content === undefined) yield "A tool's result needs content, even if empty.";
  if (era === "legacy") return;
  if (result.resultType !== "complete") yield 'Under 2026-07-28, resultType must be "complete".';
  const { ttlMs, cacheScope } = result;
  const hasTtl = Number.isInteger(ttlMs) && Number(ttlMs) >= 0;
  if (!isCall && !(hasTtl && (cacheScope === "public" || cacheScope === "private"))) {
    yield 'Under 2026-07-28, the result needs ttlMs, and a cacheScope of "public" or "private".';
  }
}

function breaches(type: SpecType, value: unknown): string[] {
  const { issues = [] } = specTypeSchemas[type]["~standard"].validate(value);
  return issues.slice(0, ISSUES_SHOWN).map(({ path = [], message }) => {
    const keys = path.map((step) => String(typeof step === "object" ? step.key : step));
    return `Not a valid ${type}${keys.length > 0 ? ` at ${keys.join(".")}` : ""}: ${message}.`;
  });
}

import { METHOD_NOT_FOUND, specTypeSchemas } from "@modelcontextprotocol/client";
import type { JsonObject } from "@org/mcp-shared/json";
import type { Era } from "../../protocol/message.ts";
import { asObject, asText, isReply } from "../../protocol/message.ts";
import { type Inspection, MAX_PAGES } from "../inspect/inspect.ts";
import type { Exchange } from "../inspect/probe.ts";
import { error, type Finding, warning } from "./finding.ts";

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
const MAX_ISSUES_SHOWN = 5;

export function* replySchema({ sessions }: Inspection): Generator<Finding> {
  for (const { era, exchanges, unsolicited } of sessions) {
    for (const exchange of exchanges) {
      for (const problem of exchangeProblems(exchange, era)) yield error(exchange.method, problem);
    }
    for (const message of unsolicited) {
      if (isReply(message)) {
        yield error(`id ${asText(message.id)}`, "A reply answers no request.");
      } else {
        for (const problem of schemaViolations("JSONRPCMessage", message)) {
          yield error("server", problem);
        }
      }
    }
    for (const method of Object.keys(RESULT_TYPES)) {
      const lastPage = exchanges.filter((exchange) => exchange.method === method)[MAX_PAGES - 1];
      if (asObject(lastPage?.reply?.result).nextCursor) {
        yield warning(method, `Only the first ${MAX_PAGES} pages were checked. Does the list end?`);
      }
    }
  }
}

function* exchangeProblems(
  { method, reply, noReplyReason }: Exchange,
  era: Era,
): Generator<string> {
  // A tool call may fail here. The rules in calls.ts decide whether the call should have failed.
  const mustSucceed = method !== "tools/call";
  if (!reply) {
    if (mustSucceed) yield `The server declares this capability, but ${noReplyReason}.`;
  } else if ("error" in reply) {
    yield* schemaViolations("JSONRPCErrorResponse", reply);
    const { code, message } = asObject(reply.error);
    const isOptional = method === "resources/templates/list" && code === METHOD_NOT_FOUND;
    if (mustSucceed && !isOptional) {
      yield `The server declares this capability, but answers: ${asText(message)}`;
    }
  } else {
    yield* schemaViolations("JSONRPCResultResponse", reply);
    yield* resultProblems(method, asObject(reply.result), era);
  }
}

/**
 * The SDK's schemas cover both eras and fill in defaults, so this adds the checks that they skip.
 */
function* resultProblems(method: string, result: JsonObject, era: Era): Generator<string> {
  const isCall = method === "tools/call";
  if (era === "modern" && isCall && result.resultType === "input_required") {
    if (!result.inputRequests && !result.requestState) {
      yield "An input_required result needs inputRequests or requestState.";
    }
    return;
  }
  yield* schemaViolations(RESULT_TYPES[method] ?? "Result", result);
  if (isCall && result.content === undefined) yield "A tool's result needs content, even if empty.";
  if (era === "legacy") return;
  if (result.resultType !== "complete") yield 'Under 2026-07-28, resultType must be "complete".';
  const { ttlMs, cacheScope } = result;
  const hasTtl = Number.isInteger(ttlMs) && Number(ttlMs) >= 0;
  if (!isCall && !(hasTtl && (cacheScope === "public" || cacheScope === "private"))) {
    yield 'Under 2026-07-28, the result needs ttlMs, and a cacheScope of "public" or "private".';
  }
}

function schemaViolations(type: SpecType, value: unknown): string[] {
  const { issues = [] } = specTypeSchemas[type]["~standard"].validate(value);
  return issues.slice(0, MAX_ISSUES_SHOWN).map(({ path = [], message }) => {
    const keys = path.map((step) => String(typeof step === "object" ? step.key : step));
    return `Not a valid ${type}${keys.length > 0 ? ` at ${keys.join(".")}` : ""}: ${message}.`;
  });
}

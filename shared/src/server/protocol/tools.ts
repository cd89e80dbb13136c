import type { CallToolResult, Tool as PublishedTool } from "@modelcontextprotocol/server";
import { ToolError } from "../../util/errors.ts";
import { isObject, tryParseJson } from "../../util/json.ts";
import type { Tool, ToolOutput } from "../define/tool.ts";
import type { JsonSchema } from "../input/json-schema.ts";
import { Media } from "../output/attachments.ts";
import { toBlock } from "./client-features.ts";
import type { Connection } from "./connection.ts";
import { createElicitationFactory } from "./elicitation.ts";
import { findByName, orInputRequired, sanitizeError, toErrorResult } from "./errors.ts";

export function serveTools<Services>(connection: Connection<Services>): void {
  const { server, runtime } = connection;

  server.setRequestHandler("tools/list", () => ({ tools: runtime.tools.map(publishTool) }));

  server.setRequestHandler("tools/call", async ({ params }, request) => {
    const tool = findByName("tool", params.name, runtime.tools, runtime.secrets);
    const call = connection.run(tool.name, request, async (context) => {
      const output = await tool.call(
        params.arguments ?? {},
        context,
        createElicitationFactory(connection, request, tool.name),
      );
      return toResult(output, server.getNegotiatedProtocolVersion());
    });
    try {
      return await orInputRequired(call);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      const isCutOff = runtime.stopping.aborted && error.code === "timeout";
      if (!isCutOff || tool.annotations.effect === "read") return toErrorResult(error);
      // The change may have been made just before the shutdown, so a retry could make it twice.
      return toErrorResult(
        new ToolError("timeout", `${error.message} The outcome is unknown.`, {
          hint: "Once the server has restarted, check whether the change was made before you call again.",
          retryable: false,
        }),
      );
    }
  });

  // The SDK reports two failures in its own format. This middleware gives them our error shape.
  server.use("tools/call", async (call, request, next) => {
    const sent = call.params?.arguments ?? {};
    const args = typeof sent === "string" ? tryParseJson(sent) : sent;
    if (!isObject(args)) {
      return toErrorResult(
        new ToolError("invalid_arguments", "The arguments must be a JSON object."),
      );
    }
    const result = await next({ ...call, params: { ...call.params, arguments: args } }, request);
    // Our own errors have `_meta.error`. The SDK's error means that asking an older client failed.
    if (!("isError" in result) || result._meta?.error) return result;
    const error = elicitationFailed(result.content);
    return toErrorResult(sanitizeError(error, runtime.secrets, runtime.options.maxOutput));
  });
}

function elicitationFailed(sdkContent: unknown): ToolError {
  const [block]: unknown[] = Array.isArray(sdkContent) ? sdkContent : [];
  const reason = isObject(block) ? block.text : "";
  return new ToolError(
    "unsupported",
    `The client could not get an answer from the user, so nothing was done. ${reason}`,
    { hint: "The user has not said no. Tell them what failed, and call again if they want that." },
  );
}

/** Converts a tool to its entry in `tools/list`. */
function publishTool<Services>(tool: Tool<Services>): PublishedTool {
  const { effect, idempotent = effect === "read", openWorld = false } = tool.annotations;
  return {
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: asObjectSchema(tool.inputSchema),
    outputSchema: asObjectSchema(tool.outputSchema),
    annotations: {
      readOnlyHint: effect === "read",
      destructiveHint: effect === "destroy",
      idempotentHint: idempotent,
      openWorldHint: openWorld,
    },
    // The first hosts of MCP Apps read only the flat key.
    ...(tool.viewUri && {
      _meta: { ui: { resourceUri: tool.viewUri }, "ui/resourceUri": tool.viewUri },
    }),
  };
}

function asObjectSchema(schema: JsonSchema): PublishedTool["inputSchema"] {
  const keywords: Record<string, unknown> = schema;
  return { ...keywords, type: "object" };
}

function toResult(output: ToolOutput, revision: string | undefined): CallToolResult {
  if (output instanceof Media) {
    const content = [toBlock(output, revision)];
    const { note } = output;
    if (!note) return { content, structuredContent: { content } };
    return { content: [...content, toBlock(note, revision)], structuredContent: { content, note } };
  }
  return {
    content: [output.text, ...(output.media ?? [])].map((part) => toBlock(part, revision)),
    structuredContent: output.structured,
    ...(output.viewData && { _meta: { view: output.viewData } }),
  };
}

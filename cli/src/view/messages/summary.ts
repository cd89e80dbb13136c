import type { JsonObject } from "@org/mcp-shared/json";
import {
  asObject,
  asObjects,
  asText,
  requestVersion,
  SERVER_INFO_KEY,
} from "../../protocol/message.ts";

const LISTS = ["tools", "resources", "resourceTemplates", "prompts", "roots"];

/** Explains each method, for a reader who is new to the protocol. */
export const METHOD_DESCRIPTIONS: ReadonlyMap<string, string> = new Map([
  ["server/discover", "The client asks which protocol versions and features the server has."],
  ["initialize", "An older client opens the connection, and both sides say what they can do."],
  ["notifications/initialized", "The client says that it is ready."],
  ["tools/list", "The client fetches the tools, whose descriptions the host shows to the model."],
  ["tools/call", "The client runs a tool, usually because the model asked for it."],
  ["resources/list", "The client fetches the list of data that can be attached to a chat."],
  ["resources/templates/list", "The client fetches the patterns of the resources' addresses."],
  ["resources/read", "The client reads one resource."],
  ["prompts/list", "The client fetches the ready-made prompts that the user can pick."],
  ["prompts/get", "The client has a prompt filled in."],
  ["completion/complete", "The client asks how an argument that is being typed may go on."],
  ["subscriptions/listen", "The client listens for changes. The reply comes only at the end."],
  ["elicitation/create", "The server puts a question to the user."],
  ["sampling/createMessage", "The server asks the host's model for a reply."],
  ["roots/list", "The server asks which folders the user has open."],
  ["notifications/progress", "The server says how far a request has come."],
  ["notifications/cancelled", "The sender no longer wants the reply to a request."],
  ["ping", "One side checks that the other is still there."],
]);

/** Summarizes a request or a notification in one line. */
export function summarizeCall(message: JsonObject): string {
  const { _meta, ...params } = asObject(message.params);
  if (message.method === "server/discover") return requestVersion(message) ?? "";
  if (message.method === "initialize") {
    return describePeer(params.clientInfo, params.protocolVersion);
  }
  if (params.progress !== undefined) {
    return joinWords([params.progress, params.total && "of", params.total, params.message]);
  }
  const answered = params.inputResponses === undefined ? "" : "(with the user's answer)";
  const summary = joinWords([
    params.name ?? params.uri ?? params.message,
    answered,
    params.arguments,
  ]);
  return summary || (Object.keys(params).length > 0 ? asText(params) : "");
}

/** Summarizes a reply in one line. */
export function summarizeReply({ result: value, error }: JsonObject): string {
  if (error !== undefined) {
    return joinWords([asObject(error).code, asObject(error).message ?? error]);
  }
  const { _meta, resultType, ...result } = asObject(value);
  if (resultType === "input_required") {
    const questions = asObjects(Object.values(asObject(result.inputRequests)));
    return joinWords(["needs input:", ...questions.map(summarizeCall)]);
  }
  const versions = result.supportedVersions ?? result.protocolVersion;
  if (versions) {
    return describePeer(result.serverInfo ?? asObject(_meta)[SERVER_INFO_KEY], versions);
  }
  const list = LISTS.find((name) => Array.isArray(result[name]));
  if (list) {
    const names = asObjects(result[list]).map(({ name, uri }) => asText(name ?? uri));
    return names.length > 0 ? `${names.length} listed: ${names.join(", ")}` : "none";
  }
  const messages = asObjects(result.messages).map(({ content }) => content);
  const blocks = asObjects(result.content ?? result.contents ?? messages);
  if (blocks.length === 0) return asText(result);
  return joinWords(
    blocks.map(({ text, mimeType, type }) => text ?? `[${asText(mimeType ?? type)}]`),
  );
}

function describePeer(peer: unknown, versions: unknown): string {
  const { name, version } = asObject(peer);
  return joinWords([name, version, "speaks", [versions].flat().map(asText).join(", ")]);
}

function joinWords(parts: unknown[]): string {
  return parts.map(asText).filter(Boolean).join(" ");
}

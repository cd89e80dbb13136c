import type { JsonObject } from "@org/mcp-shared/json";
import { fieldsOf, objectsIn, SERVER_KEY, textOf, versionOf } from "../wire/message.ts";

const LISTS = ["tools", "resources", "resourceTemplates", "prompts", "roots"];

/** What each step is for, for a reader who is new to the protocol. */
export const PURPOSES: ReadonlyMap<string, string> = new Map([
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

/** The gist of a request or a notification. */
export function summarizeCall(message: JsonObject): string {
  const { _meta, ...params } = fieldsOf(message.params);
  if (message.method === "server/discover") return versionOf(message) ?? "";
  if (message.method === "initialize") return introduce(params.clientInfo, params.protocolVersion);
  if (params.progress !== undefined) {
    return words([params.progress, params.total && "of", params.total, params.message]);
  }
  const answered = params.inputResponses === undefined ? "" : "(with the user's answer)";
  const gist = words([params.name ?? params.uri ?? params.message, answered, params.arguments]);
  return gist || (Object.keys(params).length > 0 ? textOf(params) : "");
}

/** The gist of a reply. */
export function summarizeReply({ result: value, error }: JsonObject): string {
  if (error !== undefined) return words([fieldsOf(error).code, fieldsOf(error).message ?? error]);
  const { _meta, resultType, ...result } = fieldsOf(value);
  if (resultType === "input_required") {
    const questions = objectsIn(Object.values(fieldsOf(result.inputRequests)));
    return words(["needs input:", ...questions.map(summarizeCall)]);
  }
  const versions = result.supportedVersions ?? result.protocolVersion;
  if (versions) return introduce(result.serverInfo ?? fieldsOf(_meta)[SERVER_KEY], versions);
  const list = LISTS.find((name) => Array.isArray(result[name]));
  if (list) {
    const names = objectsIn(result[list]).map(({ name, uri }) => textOf(name ?? uri));
    return names.length > 0 ? `${names.length} listed: ${names.join(", ")}` : "none";
  }
  const messages = objectsIn(result.messages).map(({ content }) => content);
  const blocks = objectsIn(result.content ?? result.contents ?? messages);
  if (blocks.length === 0) return textOf(result);
  return words(blocks.map(({ text, mimeType, type }) => text ?? `[${textOf(mimeType ?? type)}]`));
}

function introduce(party: unknown, versions: unknown): string {
  const { name, version } = fieldsOf(party);
  return words([name, version, "speaks", [versions].flat().map(textOf).join(", ")]);
}

function words(parts: unknown[]): string {
  return parts.map(textOf).filter(Boolean).join(" ");
}

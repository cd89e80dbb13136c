import {
  CLIENT_CAPABILITIES_META_KEY,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { isObject, type JsonObject } from "../../util/json.ts";

/** Whether the request follows 2026-07-28, where each one carries the client's facts itself. */
export function isModern(server: Server): boolean {
  return (server.getNegotiatedProtocolVersion() ?? "") >= "2026-07-28";
}

/** What the client declared under `name`: in this request, or in an older client's handshake. */
export function clientCapability(
  server: Server,
  request: ServerContext,
  name: "elicitation" | "roots",
): JsonObject | undefined {
  const envelope: JsonObject = { ...request.mcpReq.envelope };
  const all = isModern(server)
    ? envelope[CLIENT_CAPABILITIES_META_KEY]
    : server.getClientCapabilities();
  const capability = isObject(all) ? all[name] : undefined;
  return isObject(capability) ? capability : undefined;
}

export function canShowForms(server: Server, request: ServerContext): boolean {
  const elicitation = clientCapability(server, request, "elicitation");
  // An empty declaration means forms; one that names only `url` does not.
  return elicitation !== undefined && ("form" in elicitation || !("url" in elicitation));
}

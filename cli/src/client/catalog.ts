import type {
  Client,
  Implementation,
  Prompt,
  RequestOptions,
  Resource,
  ResourceTemplateType,
  Tool,
} from "@modelcontextprotocol/client";
import { METHOD_NOT_FOUND, ProtocolError } from "@modelcontextprotocol/client";

export interface Catalog {
  server: Implementation | undefined;
  protocolVersion: string | undefined;
  instructions: string | undefined;
  tools: Tool[];
  resources: Resource[];
  resourceTemplates: ResourceTemplateType[];
  prompts: Prompt[];
}

/** Reads every page of every list that the server declares. */
export async function readCatalog(client: Client, request: RequestOptions): Promise<Catalog> {
  const { resources } = client.getServerCapabilities() ?? {};
  return {
    server: client.getServerVersion(),
    protocolVersion: client.getNegotiatedProtocolVersion(),
    instructions: client.getInstructions(),
    tools: await readTools(client, request),
    resources: resources ? (await client.listResources(undefined, request)).resources : [],
    resourceTemplates: resources ? await readTemplates(client, request) : [],
    prompts: await readPrompts(client, request),
  };
}

export async function readTools(client: Client, request: RequestOptions): Promise<Tool[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  return (await client.listTools(undefined, request)).tools;
}

export async function readPrompts(client: Client, request: RequestOptions): Promise<Prompt[]> {
  if (!client.getServerCapabilities()?.prompts) return [];
  return (await client.listPrompts(undefined, request)).prompts;
}

async function readTemplates(
  client: Client,
  request: RequestOptions,
): Promise<ResourceTemplateType[]> {
  try {
    return (await client.listResourceTemplates(undefined, request)).resourceTemplates;
  } catch (error) {
    // Templates have no capability of their own, and many servers with resources lack the method.
    if (error instanceof ProtocolError && error.code === METHOD_NOT_FOUND) return [];
    throw error;
  }
}

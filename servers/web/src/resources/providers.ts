import { defineResource, type Resource } from "@org/mcp-shared";
import type { Services } from "../setup/services.ts";

export const providersResource: Resource<Services> = defineResource({
  uri: "web://providers",
  name: "providers",
  title: "Search providers",
  description: "The search providers in the order they are tried, with the filters of each.",
  mimeType: "application/json",
  input: {},
  read(_variables, { providers }) {
    const summary = providers.chain.map(({ name, description, recipient, access, filters }) => ({
      name,
      description,
      recipient,
      access,
      filters,
    }));
    return JSON.stringify({ providers: summary }, null, 2);
  },
});

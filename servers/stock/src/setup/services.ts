import type { Setup } from "@org/mcp-shared";
import { HttpClient } from "@org/mcp-shared/http";
import { Market } from "../providers/market.ts";
import { createProviders } from "../providers/registry.ts";
import type { Options } from "./options.ts";

export interface Services {
  market: Market;
}

export async function createServices(setup: Setup<Options>): Promise<Services> {
  const providers = await createProviders(setup.options, new HttpClient(setup));
  return { market: new Market(providers) };
}

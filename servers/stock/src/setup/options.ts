import type { Arguments } from "@org/mcp-shared";
import { providerOptions } from "@org/mcp-shared/http";
import { PROVIDER_NAMES, PROVIDER_OPTIONS } from "../providers/registry.ts";

export const options = { ...providerOptions(PROVIDER_NAMES), ...PROVIDER_OPTIONS };

export type Options = Arguments<typeof options>;

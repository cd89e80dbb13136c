// The exports with which a docs generator reads a server's definition.
import { describeOption, formatSyntax, formatUsage, listOptions } from "./options/help.ts";

export type { ServerDefinition } from "./define/server.ts";
export type { JsonSchema } from "./input/json-schema.ts";
export { commonOptions } from "./options/common.ts";
export { describeOption, formatSyntax, formatUsage, listOptions };

/** @deprecated Use {@link describeOption}. */
export const explain: typeof describeOption = describeOption;
/** @deprecated Use {@link listOptions}. */
export const nameOptions: typeof listOptions = listOptions;
/** @deprecated Use {@link formatSyntax}. */
export const syntaxOf: typeof formatSyntax = formatSyntax;
/** @deprecated Use {@link formatUsage}. */
export const usageOf: typeof formatUsage = formatUsage;

// What the generator of the reference docs needs in order to read a server's definition.

export type { ServerDefinition } from "./define/server.ts";
export type { JsonSchema } from "./input/json-schema.ts";
export { commonOptions } from "./options/common.ts";
export { explain, nameOptions, syntaxOf, usageOf } from "./options/describe.ts";

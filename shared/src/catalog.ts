// What documentation and rule tests need in order to read a server's definition.
export type { JsonSchema } from "./arguments/json-schema.ts";
export { ERROR_CODES } from "./errors.ts";
export { commonOptions } from "./options/common.ts";
export { explain, nameOptions, syntaxOf, usageOf } from "./options/describe.ts";

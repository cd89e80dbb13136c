export { withDeadline } from "../abort.ts";
export { urlValue } from "../options/option.ts";
export { HttpClient, type Requester } from "./client.ts";
export { firstSuccess } from "./failover.ts";
export { providerOptions } from "./options.ts";
export type { Reply } from "./reply.ts";

export type { AddressGuard } from "./wire.ts";

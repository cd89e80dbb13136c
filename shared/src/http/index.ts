export { withDeadline } from "../abort.ts";
export { HttpClient, type Requester } from "./client.ts";
export { firstSuccess } from "./failover.ts";
export { providerOptions, urlValue } from "./options.ts";
export type { Reply } from "./reply.ts";

export type { AddressGuard } from "./wire.ts";

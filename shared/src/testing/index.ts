export { openPage } from "./browser.ts";
export { CLIENTS, type ClientKind } from "./clients.ts";
export { tempFolder } from "./files.ts";
export { Host } from "./host.ts";
export { executableOf, type LaunchOptions, launch, launchRaw, launchScript } from "./launch.ts";
export { type Loopback, type PlannedReply, type Responder, serveLoopback } from "./loopback.ts";
export { envelope } from "./raw-client.ts";
export { referenceFile } from "./reference.ts";
export { openView } from "./view.ts";

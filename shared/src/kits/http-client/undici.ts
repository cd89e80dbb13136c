// The parts of undici that the transport uses. The package's main file also loads fetch, WebSocket,
// mocks and Node's own copy of undici, which doubles the time to load it and takes 6 MB.
/// <reference path="./undici-parts.d.ts" />
import api from "undici/lib/api/index.js";
import Dispatcher from "undici/lib/dispatcher/dispatcher.js";

export { default as Agent } from "undici/lib/dispatcher/agent.js";
export { default as Client } from "undici/lib/dispatcher/client.js";
export { default as Pool } from "undici/lib/dispatcher/pool.js";
export { default as ProxyAgent } from "undici/lib/dispatcher/proxy-agent.js";

// A dispatcher has no `request` or `connect` method until the main file adds them in this way.
Object.assign(Dispatcher.prototype, api);

import { createRequire } from "node:module";

export const OFFICIAL_FS = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-filesystem/dist/index.js",
);

import { defineResource, type Resource } from "@org/mcp-shared";
import * as z from "zod";
import type { Services } from "../setup/services.ts";

export const schema: Resource<Services> = defineResource({
  uri: "db://{source}/schema",
  name: "schema",
  title: "Database schema",
  description: "A database's tables, views, keys and indexes, as SQL.",
  mimeType: "application/sql",
  input: { source: z.string() },
  list: ({ sources }) =>
    sources.names.map((name) => ({
      uri: `db://${encodeURIComponent(name)}/schema`,
      name: `${name} schema`,
    })),
  complete: { source: (_typed, { sources }) => sources.names },
  read: async ({ source }, { sources, signal }) =>
    (await sources.open(source, signal)).engine.schema(signal),
});

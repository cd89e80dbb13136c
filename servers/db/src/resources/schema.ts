import { defineResource, type Resource } from "@org/mcp-shared";
import * as z from "zod";
import type { Services } from "../services.ts";

export const schema: Resource<Services> = defineResource({
  uri: "db://{source}/schema",
  name: "schema",
  title: "Database schema",
  description: "The SQL that defines a database's tables, views, indexes and triggers.",
  mimeType: "application/sql",
  input: { source: z.string() },
  list: ({ sources }) =>
    sources.names.map((name) => ({
      uri: `db://${encodeURIComponent(name)}/schema`,
      name: `${name} schema`,
    })),
  complete: { source: (_typed, { sources }) => sources.names },
  read: ({ source }, { sources, signal }) => sources.get(source).engine.schema(signal),
});

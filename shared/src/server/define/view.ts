import { readFile } from "node:fs/promises";
import { defineResource, type Resource } from "./resource.ts";

export interface ViewDefinition {
  /** Such as `ui://db/chart.html`. */
  uri: string;
  name: string;
  title: string;
  description: string;
  /** The HTML that the build makes from a `*.page.ts` file. */
  page: URL;
}

/** An MCP App: a page that a host shows beside the result of any tool that names it as `view`. */
export function defineView({ page, ...facts }: ViewDefinition): Resource {
  return defineResource({
    ...facts,
    mimeType: "text/html;profile=mcp-app",
    input: {},
    read: () => readFile(page, "utf8"),
  });
}

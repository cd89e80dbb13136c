import { jsonFile, manifestAt } from "./manifest.ts";
import { rename } from "./rename.ts";
import { type Files, filesIn } from "./templates.ts";

export interface Fork {
  from: string;
  name: string;
}

/** The folder `servers/NAME` of the monorepo. */
export function forkServer(repository: Files, fork: Fork): Files {
  const files = rename(filesIn(repository, `servers/${fork.from}`), fork.from, fork.name);
  const description = `The ${fork.name} MCP server.`;
  files.set("package.json", jsonFile({ ...manifestAt(files), version: "0.1.0", description }));
  const reference = `Tools, resources, prompts and options: [reference](../../docs/reference/${fork.name}.md).`;
  return files.set("README.md", readme(fork, "../..", reference));
}

/** `root` leads from the fork to the repository's files. */
export function readme({ from, name }: Fork, root: string, body: string): Buffer {
  return Buffer.from(`# mcp-${name}

An MCP server that began as a copy of [${from}](${root}/servers/${from}/README.md), whose page states its
behaviour and limits. [Write your own server](${root}/docs/library.md) says how to change it.

${body}
`);
}

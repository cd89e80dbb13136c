import { jsonFile, readManifest } from "./manifest.ts";
import { type Files, filesIn, mapText } from "./templates.ts";

export interface Fork {
  from: string;
  name: string;
}

/**
 * A server's name is used in a command, a URI scheme and environment variables, and must suit all.
 */
const NAME = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;
const MAX_NAME_LENGTH = 40;
/** The names of the repository's other packages, and of URI schemes that already have a meaning. */
const RESERVED_NAMES = [
  "cli",
  "scripts",
  "servers",
  "shared",
  "test",
  "config",
  "file",
  "ftp",
  "http",
  "https",
  "ui",
  "ws",
  "wss",
];

/** Returns the files of a renamed copy of a server, for the monorepo's folder `servers/NAME`. */
export function forkServer(repository: Files, fork: Fork): Files {
  const files = rename(filesIn(repository, `servers/${fork.from}`), fork.from, fork.name);
  const description = `The ${fork.name} MCP server.`;
  files.set("package.json", jsonFile({ ...readManifest(files), version: "0.1.0", description }));
  const reference = `Tools, resources, prompts and options: [reference](../../docs/reference/${fork.name}.md).`;
  return files.set("README.md", readme(fork, "../..", reference));
}

/** `root` is the relative path from the fork to the repository's files. */
export function readme({ from, name }: Fork, root: string, body: string): Buffer {
  return Buffer.from(`# mcp-${name}

An MCP server that began as a copy of [${from}](${root}/servers/${from}/README.md), whose page states its
behaviour and limits. [Write your own server](${root}/docs/library.md) says how to change it.

${body}
`);
}

/** Returns the reason why a server cannot be called `name`, or `undefined` if the name is valid. */
export function findNameProblem(name: string): string | undefined {
  if (RESERVED_NAMES.includes(name)) return "a package or a URI scheme has that name already";
  if (NAME.test(name) && name.length <= MAX_NAME_LENGTH) return undefined;
  return `a name is up to ${MAX_NAME_LENGTH} lower-case letters, digits and dashes, and starts with a letter`;
}

/**
 * Replaces a server's name wherever the word refers to the server. Other uses of the word stay: a
 * fork of `weather` still has `get_weather`, and a fork of `fs` still imports `node:fs`.
 */
export function rename(files: Files, from: string, to: string): Files {
  const toVariableCase = (name: string): string => name.replaceAll("-", "_").toUpperCase();
  const places = [
    `(?<=\\bmcp-)${from}\\b`,
    `(?<![\\w+.-])${from}(?=://)`,
    `(?<=")${from}(?=:")`,
    `(?<=\\bui://)${from}(?=/)`,
    `(?<=\\b(?:launch\\w*|executableOf)\\(\\s*")${from}(?=")`,
    `(?<=\\bdefineServer\\(\\{\\s*name: ")${from}(?=")`,
  ];
  // All places are replaced in one pass, because the new name may contain the old name.
  const name = new RegExp(places.join("|"), "gi");
  return mapText(files, (text) =>
    text.replace(name, to).replaceAll(`MCP_${toVariableCase(from)}_`, `MCP_${toVariableCase(to)}_`),
  );
}

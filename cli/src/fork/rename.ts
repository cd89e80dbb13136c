import { type Files, mapText } from "./templates.ts";

/** A name is also a command, a URI scheme and a part of variables, so it has to suit them all. */
const NAME = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;
const MAX_NAME_LENGTH = 40;
/** The repository's other packages, and schemes that mean something else. */
const TAKEN = "cli scripts servers shared test config file ftp http https ui ws wss".split(" ");

/** Why a server cannot be called `name`, if it cannot. */
export function objectionTo(name: string): string | undefined {
  if (TAKEN.includes(name)) return "a package or a URI scheme has that name already";
  if (NAME.test(name) && name.length <= MAX_NAME_LENGTH) return undefined;
  return `a name is up to ${MAX_NAME_LENGTH} lower-case letters, digits and dashes, and starts with a letter`;
}

/**
 * Changes a server's name wherever it stands for the server. The word alone is left as it is:
 * a fork of `weather` still has `get_weather`, and one of `fs` still imports `node:fs`.
 */
export function rename(files: Files, from: string, to: string): Files {
  const inVariable = (name: string): string => name.replaceAll("-", "_").toUpperCase();
  const places = [
    `(?<=\\bmcp-)${from}\\b`,
    `(?<![\\w+.-])${from}(?=://)`,
    `(?<=")${from}(?=:")`,
    `(?<=\\bui://)${from}(?=/)`,
    `(?<=\\b(?:launch\\w*|executableOf)\\(\\s*")${from}(?=")`,
    `(?<=\\bdefineServer\\(\\{\\s*name: ")${from}(?=")`,
  ];
  // In one pass, as the new name may contain the old one.
  const name = new RegExp(places.join("|"), "gi");
  return mapText(files, (text) =>
    text.replace(name, to).replaceAll(`MCP_${inVariable(from)}_`, `MCP_${inVariable(to)}_`),
  );
}

import { homedir } from "node:os";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { expandHome } from "@org/mcp-shared/option";
import { editConfig } from "../hosts/config-file.ts";
import { buildEntries } from "../hosts/entries.ts";
import { findHost, findUserFile, HOSTS, type Host } from "../hosts/hosts.ts";
import { type Entry, merge, type Outcome } from "../hosts/merge.ts";
import { CliError, UsageError } from "../terminal/errors.ts";
import { print, printJson, printNote } from "../terminal/output.ts";
import { jsonOption } from "./options.ts";

const HOST_NAMES = Object.keys(HOSTS).join(", ");
const OUTCOMES: Record<Outcome, string> = {
  added: "added",
  updated: "updated, with your arguments and settings kept",
  unchanged: "already there",
  foreign: "left alone, as your entry of this name starts something else",
};

export function define(command: Command): void {
  command
    .argument("<HOST>", HOST_NAMES)
    .option("--write", "merge the entries into the host's file, after a backup")
    .option("--file <PATH>", "the file, if it is not in the usual place")
    .addOption(new Option("--project", "use the file of this folder's project").conflicts("file"))
    .option("--servers <A,B>", "which servers (default: all that are installed)", parseServerNames)
    .option("--arg <SERVER=ARG>", "an argument, as in fs=~/notes; repeatable", collect)
    .option("--local", "use absolute paths even once the packages are published")
    .addOption(jsonOption)
    .action(async (name, options) => {
      const host = findHost(name);
      if (!host) {
        throw new UsageError(`"${name}" is not a known host.`, `Name one of: ${HOST_NAMES}.`);
      }
      const file = resolve(expandHome(options.file ?? defaultFile(host, options.project)));
      const entries = buildEntries(options);
      if (options.write) return write(file, host, entries, options.json);

      const printedHost: Host = options.json ? { ...host, format: "json" } : host;
      print(entries.reduce((text, entry) => merge(text, printedHost, entry).text, "").trimEnd());
      printNote(`This belongs in ${file}. To merge it in, add --write.`);
    });
}

function collect(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}

function parseServerNames(list: string): string[] {
  const names = list.split(",").map((name) => name.trim().replace(/^mcp-/, ""));
  if (names.every((name) => /^[a-z][a-z0-9-]*$/.test(name))) return names;
  throw new InvalidArgumentError("Write names such as fs,db.");
}

function defaultFile(host: Host, isProject = false): string {
  const system = { platform: process.platform, home: homedir(), env: process.env };
  const file = (!isProject && findUserFile(host, system)) || host.projectFile;
  if (file) return file;
  throw new UsageError(`${host.title} has no file for a project.`, "Leave out --project.");
}

async function write(file: string, host: Host, entries: Entry[], json = false): Promise<void> {
  const servers = new Map<string, Outcome>();
  const backup = await editConfig(file, (before) =>
    entries.reduce((text, entry) => {
      try {
        const merged = merge(text, host, entry);
        servers.set(entry.server, merged.outcome);
        return merged.text;
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        throw new CliError(
          `Cannot merge into ${file}: ${error.message}.`,
          "Nothing was changed. Correct the file, or run this without --write and paste the entries.",
        );
      }
    }, before),
  );
  if (json) return printJson({ file, backup, servers: Object.fromEntries(servers) });
  print(file);
  for (const [server, outcome] of servers) print(`  ${server}: ${OUTCOMES[outcome]}`);
  if (backup) print(`Backup: ${backup}`);
  if ([...servers.values()].some((outcome) => outcome === "added" || outcome === "updated")) {
    print(`Restart ${host.title} to use them.`);
  }
}

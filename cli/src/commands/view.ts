import { open, stat } from "node:fs/promises";
import { type Command, Option } from "@commander-js/extra-typings";
import { messageOf } from "@org/mcp-shared/errors";
import { follow, LogReader } from "../log/reader.ts";
import { CliError, UsageError } from "../terminal/errors.ts";
import { printNote } from "../terminal/output.ts";
import { buildPage } from "../view/html.ts";
import { printLog, printLogAsJson } from "../view/terminal.ts";

export function define(command: Command): void {
  command
    .argument("<FILE>", "a log that tap has written")
    .option("-f, --follow", "keep showing messages as they are logged, until Ctrl-C")
    .option("--full", "show each message whole")
    .option("--json", "print one line of JSON for each message, for a script")
    .addOption(
      new Option("--html <OUT>", "write one self-contained page").conflicts(["follow", "json"]),
    )
    .action(async (path, options) => {
      if (options.html !== undefined) return writePage(path, options.html);
      const entries = options.follow ? follow(path, abortOnSigint()) : new LogReader(path).all();
      return options.json ? printLogAsJson(entries) : printLog(entries, options.full === true);
    });
}

function abortOnSigint(): AbortSignal {
  const controller = new AbortController();
  process.once("SIGINT", () => controller.abort());
  return controller.signal;
}

async function writePage(path: string, out: string): Promise<void> {
  const pieces = await buildPage(path);
  const log = await stat(path);
  const existing = await stat(out).catch(() => undefined);
  if (existing?.ino === log.ino && existing.dev === log.dev) {
    throw new UsageError("--html names the log itself.", "Give the page a name of its own.");
  }
  try {
    const file = await open(out, "w", 0o600);
    // The page contains the whole log, so only its owner may read it, like the log.
    if (existing?.isFile()) await file.chmod(0o600);
    for (const piece of pieces) await file.writeFile(piece);
    await file.close();
  } catch (error) {
    throw new CliError(`Cannot write ${out}: ${messageOf(error)}`, "Give --html another path.");
  }
  printNote(`Wrote ${out}. Open it in a browser.`);
}

import { open, stat } from "node:fs/promises";
import { type Command, Option } from "@commander-js/extra-typings";
import { messageOf } from "@org/mcp-shared/errors";
import { Failure, UsageError } from "../failure.ts";
import { follow } from "../log/follow.ts";
import { LogReader } from "../log/read.ts";
import { printNote } from "../terminal/output.ts";
import { pageOf } from "../view/html.ts";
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
      const entries = options.follow ? follow(path, interruption()) : new LogReader(path).all();
      return options.json ? printLogAsJson(entries) : printLog(entries, options.full === true);
    });
}

function interruption(): AbortSignal {
  const controller = new AbortController();
  process.once("SIGINT", () => controller.abort());
  return controller.signal;
}

async function writePage(path: string, out: string): Promise<void> {
  const pieces = await pageOf(path);
  const [log, existing] = [await stat(path), await stat(out).catch(() => undefined)];
  if (existing?.ino === log.ino && existing.dev === log.dev) {
    throw new UsageError("--html names the log itself.", "Give the page a name of its own.");
  }
  try {
    const file = await open(out, "w", 0o600);
    // The page holds all that the log does, so it is as private.
    if (existing?.isFile()) await file.chmod(0o600);
    for (const piece of pieces) await file.writeFile(piece);
    await file.close();
  } catch (error) {
    throw new Failure(`Cannot write ${out}: ${messageOf(error)}`, "Give --html another path.");
  }
  printNote(`Wrote ${out}. Open it in a browser.`);
}

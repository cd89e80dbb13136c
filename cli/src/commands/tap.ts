import { constants } from "node:os";
import type { Command } from "@commander-js/extra-typings";
import { expandHome } from "@org/mcp-shared/option";
import { maskerFor } from "../secrets/masker.ts";
import type { Ending } from "../tap/ending.ts";
import { LogFile } from "../tap/log-file.ts";
import { tapProcess } from "../tap/process-tap.ts";
import { Recorder } from "../tap/recorder.ts";
import { urlOption } from "../target/options.ts";
import { TARGET_USAGE, targetOf } from "../target/target.ts";
import { flushOutput } from "../terminal/output.ts";

export function define(command: Command, serverCommand: string[]): void {
  command
    .usage(`--log FILE ${TARGET_USAGE}`)
    .requiredOption("--log <FILE>", "where to append the messages, with secrets masked")
    .addOption(urlOption)
    .action(async ({ log, url }) => {
      const target = targetOf(url, serverCommand);
      // A host that closes our stderr must not end the connection.
      process.stderr.on("error", () => undefined);
      const recorder = new Recorder(new LogFile(expandHome(log)), maskerFor(target));
      const tapped =
        "url" in target
          ? import("../tap/url-tap.ts").then(({ tapUrl }) => tapUrl(target, recorder))
          : tapProcess(target, recorder);
      await end(await tapped.finally(() => recorder.close()));
    });
}

async function end(ending: Ending): Promise<never> {
  await flushOutput();
  if (typeof ending === "number") process.exit(ending);
  process.kill(process.pid, ending);
  // Node ignores a few signals, so for those the shell's code stands in.
  process.exit(128 + constants.signals[ending]);
}

import type { Command } from "@commander-js/extra-typings";
import { expandHome } from "@org/mcp-shared/option";
import { createMasker, parseTarget } from "../connection/target.ts";
import { exitWith } from "../tap/exit.ts";
import { LogFile } from "../tap/log-file.ts";
import { tapProcess } from "../tap/process-tap.ts";
import { Recorder } from "../tap/recorder.ts";
import { TARGET_USAGE, urlOption } from "./options.ts";

export function define(command: Command, serverCommand: string[]): void {
  command
    .usage(`--log FILE ${TARGET_USAGE}`)
    .requiredOption("--log <FILE>", "where to append the messages, with secrets masked")
    .addOption(urlOption)
    .action(async ({ log, url }) => {
      const target = parseTarget(url, serverCommand);
      // The connection must go on even if the host closes the tap's stderr.
      process.stderr.on("error", () => undefined);
      const recorder = new Recorder(new LogFile(expandHome(log)), createMasker(target));
      const tapped =
        "url" in target
          ? import("../tap/url-tap.ts").then(({ tapUrl }) => tapUrl(target, recorder))
          : tapProcess(target, recorder);
      await exitWith(await tapped.finally(() => recorder.close()));
    });
}

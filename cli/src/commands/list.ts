import type { Command } from "@commander-js/extra-typings";
import { connect } from "../target/connect.ts";
import { eraOption, urlOption } from "../target/options.ts";
import { TARGET_USAGE, targetOf } from "../target/target.ts";
import { printJson } from "../terminal/output.ts";

export function define(command: Command, serverCommand: string[]): void {
  command
    .usage(`[options] ${TARGET_USAGE}`)
    .addOption(urlOption)
    .addOption(eraOption)
    .action(async ({ url, era }) => {
      const client = await connect(targetOf(url, serverCommand), { era });
      try {
        printJson(await client.listTools());
      } finally {
        await client.close();
      }
    });
}

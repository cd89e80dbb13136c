import type { Command } from "@commander-js/extra-typings";
import {
  eraOption,
  jsonOption,
  timeoutOption,
  urlOption,
  verboseOption,
} from "../target/options.ts";
import type { Era } from "../target/protocol.ts";
import { TARGET_USAGE } from "../target/target.ts";

export type ClientOptions = {
  url?: string;
  json?: true;
  era?: Era;
  timeout: number;
  verbose?: true;
};

/** Adds what `list`, `call`, `read` and `prompt` have in common. `words` are their own arguments. */
export function clientCommand(command: Command, words = ""): Command<[], ClientOptions> {
  return command
    .usage(`${words} [options] ${TARGET_USAGE}`.trim())
    .addOption(urlOption)
    .addOption(jsonOption)
    .addOption(eraOption)
    .addOption(timeoutOption)
    .addOption(verboseOption);
}

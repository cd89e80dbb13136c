import { InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { ERAS } from "./protocol.ts";
import { URL_HELP } from "./target.ts";

const MAX_SECONDS = 86_400;

export const urlOption = new Option("--url <URL>", URL_HELP);

export const jsonOption = new Option("--json", "print JSON, for a script");

export const eraOption = new Option(
  "--era <ERA>",
  "speak only 2026-07-28, or only the revisions that open with initialize",
).choices(ERAS);

export const timeoutOption = new Option("--timeout <SECONDS>", "how long the server may be silent")
  .argParser((text) => {
    const seconds = Number(text);
    if (seconds > 0 && seconds <= MAX_SECONDS) return seconds;
    throw new InvalidArgumentError(`Give a number above 0, and at most ${MAX_SECONDS}.`);
  })
  .default(60);

export const verboseOption = new Option("--verbose", "show the server's stderr as it comes");

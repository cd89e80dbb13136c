import { Command, CommanderError } from "@commander-js/extra-typings";
import { messageOf, systemCodeOf } from "@org/mcp-shared/errors";
import manifest from "../package.json" with { type: "json" };
import { CliError, EXIT } from "./terminal/errors.ts";
import { printNote, stderrColors } from "./terminal/output.ts";
import { safeText } from "./terminal/text.ts";

interface CommandModule {
  /** Declares the command's arguments, options and action. `serverCommand` is what follows `--`. */
  define(command: Command, serverCommand: string[]): void;
}

type Commands = Record<string, [summary: string, load: () => Promise<CommandModule>]>;

/**
 * Runs the command that `args` name, and turns whatever goes wrong into a message and an exit code.
 */
export async function run(args: string[], commands: Commands): Promise<void> {
  // The words after `--` are split off, or Commander would read them as the CLI's own arguments.
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const own = args.slice(0, end);
  const serverCommand = args.slice(end + 1);
  const wanted = own[0] === "help" ? own[1] : own[0];

  const program = new Command("mcp-cli")
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help to see how it is used.")
    .exitOverride();
  for (const [name, [summary, load]] of Object.entries(commands)) {
    const command = program.command(name).summary(summary).description(`${summary}.`);
    if (name === wanted) (await load()).define(command, serverCommand);
  }

  // The tap handles a closed stdout itself, because it must still shut down its server.
  if (wanted !== "tap") process.stdout.on("error", stopWriting);
  try {
    await program.parseAsync(own, { from: "user" });
  } catch (error) {
    process.exitCode = report(error);
  }
}

/** A reader such as `head` may close the pipe early, which is not an error. */
function stopWriting(error: Error): never {
  process.exit(systemCodeOf(error) === "EPIPE" ? process.exitCode : report(error));
}

function report(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.usage;
  printNote(`${stderrColors.red("error:")} ${safeText(messageOf(error))}`);
  if (!(error instanceof CliError)) return EXIT.failure;
  printNote(safeText(error.hint));
  return error.exitCode;
}

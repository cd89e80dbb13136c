import { Command, CommanderError } from "@commander-js/extra-typings";
import { messageOf, systemCodeOf } from "@org/mcp-shared/errors";
import manifest from "../package.json" with { type: "json" };
import { EXIT, Failure } from "./failure.ts";
import { printNote, stderrColors } from "./terminal/output.ts";
import { safeText } from "./terminal/safe-text.ts";

interface CommandModule {
  /** Declares the command's arguments, options and action. `serverCommand` is what follows `--`. */
  define(command: Command, serverCommand: string[]): void;
}

type Commands = Record<string, [summary: string, load: () => Promise<CommandModule>]>;

/** Runs the command that `args` name, and turns whatever goes wrong into a message and an exit code. */
export async function run(args: string[], commands: Commands): Promise<void> {
  // Commander would take the server's words for arguments of ours.
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const [own, serverCommand] = [args.slice(0, end), args.slice(end + 1)];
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

  // A tap outlives its reader, so that it can still end its server.
  if (wanted !== "tap") process.stdout.on("error", stopWriting);
  try {
    await program.parseAsync(own, { from: "user" });
  } catch (error) {
    process.exitCode = report(error);
  }
}

/** A reader such as `head` may leave early, which is no failure. */
function stopWriting(error: Error): never {
  process.exit(systemCodeOf(error) === "EPIPE" ? process.exitCode : report(error));
}

function report(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.usage;
  printNote(`${stderrColors.red("error:")} ${safeText(messageOf(error))}`);
  if (!(error instanceof Failure)) return EXIT.failure;
  printNote(safeText(error.hint));
  return error.exitCode;
}

// The questions that a chat puts to the user: approval of tool calls, and servers' own questions.
import pLimit from "p-limit";
import {
  type AskLine,
  askAtTerminal,
  createElicitHandler,
  type ElicitHandler,
  hasTerminal,
} from "../terminal/input.ts";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeLine, safeText } from "../terminal/text.ts";

export interface User {
  /** Asks at the terminal, and is `undefined` if there is no terminal. */
  ask: AskLine | undefined;
  /** Returns the handler for the questions of one server. */
  elicitFor(server: string): ElicitHandler;
}

export function createUser(): User {
  // Servers can ask at any time, and one "y" must never answer two questions.
  const enqueue = pLimit(1);
  const answer = hasTerminal() ? createElicitHandler(askOnOwnLine) : decline;
  return {
    ask: hasTerminal()
      ? (question): ReturnType<AskLine> => enqueue(askOnOwnLine, question)
      : undefined,
    elicitFor: (server) => (question) =>
      enqueue(() => {
        printNote(stderrColors.bold(`${safeLine(server)} asks:`));
        return answer(question);
      }),
  };
}

/** Adds a line break after Ctrl-C or Ctrl-D, which leave the cursor on the question's line. */
const askOnOwnLine: AskLine = async (question) => {
  const answer = await askAtTerminal(question);
  if (answer === undefined) printNote("");
  return answer;
};

/**
 * Without a terminal, the client still offers elicitation and declines every question. A server
 * that saw no elicitation support would let the model confirm in the user's place.
 */
const decline: ElicitHandler = async ({ message }) => {
  printNote(`${safeText(message)}\n  Declined, as there is no terminal to ask at.`);
  return { action: "decline" };
};

/**
 * Decides whether a tool call may run. A server's claim that a tool is read-only is not trusted.
 */
export class ToolApproval {
  readonly #allowed: Set<string>;
  readonly #ask: AskLine | undefined;

  /** Without `ask`, only the `allowed` tools run. */
  constructor(allowed: string[], ask: AskLine | undefined) {
    this.#allowed = new Set(allowed);
    this.#ask = ask;
  }

  /** `names` are the tool's name for the model, and its `SERVER__TOOL` name. */
  async approve(names: [string, string]): Promise<boolean> {
    if (names.some((name) => this.#allowed.has(name))) return true;
    if (!this.#ask) {
      printNote(`  There is no terminal to ask at. To let it run, add --allow ${names[0]}.`);
      return false;
    }
    for (;;) {
      const answer = (await this.#ask("  Run it? [o]nce, [a]lways, [D]eny: "))
        ?.trim()
        .toLowerCase();
      if (!answer || ["d", "deny", "n", "no"].includes(answer)) return false;
      if (["o", "once", "y", "yes"].includes(answer)) return true;
      if (["a", "always"].includes(answer)) {
        this.#allowed.add(names[0]);
        return true;
      }
    }
  }
}

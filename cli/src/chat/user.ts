import pLimit from "p-limit";
import { type AskLine, askAtTerminal, hasTerminal } from "../terminal/ask.ts";
import { type Elicit, elicitWith } from "../terminal/form.ts";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeLine, safeText } from "../terminal/safe-text.ts";

export interface User {
  /** Missing if there is no terminal. */
  ask: AskLine | undefined;
  /** Answers the questions of one server. */
  answering(server: string): Elicit;
}

export function findUser(): User {
  // Servers can ask at any time, and one "y" must never answer two questions.
  const inTurn = pLimit(1);
  const answer = hasTerminal() ? elicitWith(askOnOwnLine) : decline;
  return {
    ask: hasTerminal()
      ? (question): ReturnType<AskLine> => inTurn(askOnOwnLine, question)
      : undefined,
    answering: (server) => (question) =>
      inTurn(() => {
        printNote(stderrColors.bold(`${safeLine(server)} asks:`));
        return answer(question);
      }),
  };
}

/** Ctrl-C and Ctrl-D leave the cursor behind the question. */
const askOnOwnLine: AskLine = async (question) => {
  const answer = await askAtTerminal(question);
  if (answer === undefined) printNote("");
  return answer;
};

/** A server that was told nobody can be asked would let the model confirm in the user's place. */
const decline: Elicit = async ({ message }) => {
  printNote(`${safeText(message)}\n  Declined, as there is no terminal to ask at.`);
  return { action: "decline" };
};

import { createInterface } from "node:readline/promises";

/** Puts one question to the user. Resolves to `undefined` if they end the input instead. */
export type AskLine = (question: string) => Promise<string | undefined>;

export function hasTerminal(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** Asks on stderr, so that stdout holds the result alone. */
export const askAtTerminal: AskLine = (question) =>
  new Promise<string | undefined>((resolve, reject) => {
    const lines = createInterface({ input: process.stdin, output: process.stderr });
    lines.once("close", () => resolve(undefined));
    lines.question(question).then((answer) => {
      resolve(answer);
      lines.close();
    }, reject);
  });

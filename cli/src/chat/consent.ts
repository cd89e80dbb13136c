import type { AskLine } from "../terminal/ask.ts";
import { printNote } from "../terminal/output.ts";

/** Decides whether a tool may run. A server's own claim to be read-only counts for nothing here. */
export class Consent {
  readonly #allowed: Set<string>;
  readonly #ask: AskLine | undefined;

  /** Without `ask`, only the `allowed` tools run. */
  constructor(allowed: string[], ask: AskLine | undefined) {
    this.#allowed = new Set(allowed);
    this.#ask = ask;
  }

  /** `names` are all that one tool goes by, the usual one first. */
  async permits(names: [string, string]): Promise<boolean> {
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

import { createHash } from "node:crypto";
import { ToolError } from "@org/mcp-shared";

const REMEMBERED = 1000;

/**
 * The previews that await an answer. A bare `confirm: true` does not say which count the user saw,
 * and the data may have changed since.
 */
export class Previews {
  readonly #shown = new Map<string, string>();

  /** Returns once `ask` has, unless `call` was last shown with another preview. */
  async confirm(
    call: unknown,
    preview: string,
    ask: (preview: string) => Promise<void>,
  ): Promise<void> {
    const key = createHash("sha256").update(JSON.stringify(call)).digest("base64");
    const earlier = this.#shown.get(key) ?? preview;
    this.#shown.set(key, preview);
    const [oldest = key] = this.#shown.keys();
    if (this.#shown.size > REMEMBERED) this.#shown.delete(oldest);

    await ask(preview);
    if (earlier !== preview) {
      throw new ToolError(
        "confirmation_required",
        `The data has changed since the preview. ${preview}`,
      );
    }
    this.#shown.delete(key);
  }
}

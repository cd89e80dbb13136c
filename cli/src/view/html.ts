import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { formatBytes } from "@org/mcp-shared/text/format";
import { LogReader } from "../log/reader.ts";
import { CliError } from "../terminal/errors.ts";
import { pluralize } from "../terminal/text.ts";

/** Browsers limit the length of a string and the height of an element. */
const MAX_BYTES = 256 * 1024 * 1024;
const MAX_MESSAGES = 500_000;

/** Builds one self-contained page with the viewer and the log at `path`, as a list of pieces. */
export async function buildPage(path: string): Promise<string[]> {
  const lines = [toScriptJson(basename(path))];
  let size = 0;
  for await (const entry of new LogReader(path).all()) {
    const line = toScriptJson(entry);
    size += line.length;
    if (size > MAX_BYTES || lines.push(line) > MAX_MESSAGES + 1) {
      throw new CliError(
        `A page holds ${pluralize(MAX_MESSAGES, "message")} or ${formatBytes(MAX_BYTES)}, and ${path} has more.`,
        "Copy some of its lines to another file, as with tail -n 50000.",
      );
    }
  }
  const viewer = await readFile(new URL("./viewer.html", import.meta.url), "utf8");
  const end = viewer.lastIndexOf("</body>");
  const start = `${viewer.slice(0, end)}<script id="log" type="application/jsonl">`;
  return [start, lines.join("\n"), `</script>${viewer.slice(end)}`];
}

/** Escapes every "<", so that no text in the log can close the script element. */
function toScriptJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { formatBytes } from "@org/mcp-shared/text/format";
import { count } from "../count.ts";
import { Failure } from "../failure.ts";
import { LogReader } from "../log/read.ts";

/** Browsers limit how long a text and how tall a list can be. */
const MAX_BYTES = 256 * 1024 * 1024;
const MAX_MESSAGES = 500_000;

/** The pieces of one page that holds the viewer and the log at `path`. */
export async function pageOf(path: string): Promise<string[]> {
  const lines = [asData(basename(path))];
  let size = 0;
  for await (const entry of new LogReader(path).all()) {
    const line = asData(entry);
    size += line.length;
    if (size > MAX_BYTES || lines.push(line) > MAX_MESSAGES + 1) {
      throw new Failure(
        `A page holds ${count(MAX_MESSAGES, "message")} or ${formatBytes(MAX_BYTES)}, and ${path} has more.`,
        "Copy some of its lines to another file, as with tail -n 50000.",
      );
    }
  }
  const viewer = await readFile(new URL("./viewer.html", import.meta.url), "utf8");
  const end = viewer.lastIndexOf("</body>");
  const start = `${viewer.slice(0, end)}<script id="log" type="application/jsonl">`;
  return [start, lines.join("\n"), `</script>${viewer.slice(end)}`];
}

/** With no "<" left in it, nothing in the log can end its element. */
function asData(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

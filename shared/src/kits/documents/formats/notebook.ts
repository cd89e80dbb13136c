// Reads a Jupyter notebook: the source of each cell, and those outputs that are text.
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { tryParseJson } from "../../../util/json.ts";
import { decodeText } from "../../../util/text/decode.ts";
import { UnsupportedInputError } from "../../workers/jobs.ts";
import { placeholder } from "../content/content.ts";
import type { UnnumberedLine } from "../content/line.ts";
import { renderLines } from "../content/render.ts";
import { convertHtml } from "../markup/html.ts";

/** A notebook stores text as one string, or as a list of lines. */
const multiline = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]);

const outputSchema = z.looseObject({
  name: z.string().optional(),
  text: multiline.optional(),
  data: z.record(z.string(), z.unknown()).optional(),
  ename: z.string().optional(),
  evalue: z.string().optional(),
  traceback: z.array(z.string()).optional(),
});

const cellsSchema = z.array(
  z.object({
    cell_type: z.string(),
    source: multiline.optional(),
    /** Version 3 of the format has this name for the source of a code cell. */
    input: multiline.optional(),
    outputs: z.array(outputSchema).default([]),
  }),
);

const notebookSchema = z.union([
  z.object({ cells: cellsSchema }).transform(({ cells }) => cells),
  z
    .object({ worksheets: z.array(z.object({ cells: cellsSchema })) })
    .transform(({ worksheets }) => worksheets.flatMap(({ cells }) => cells)),
]);

export function* readLines(bytes: Buffer): Generator<UnnumberedLine> {
  const json = tryParseJson(decodeText(bytes));
  const cells = notebookSchema.safeParse(json).data;
  if (!cells) {
    const cause = json === undefined ? "it is not valid JSON" : "it has no valid list of cells";
    throw new UnsupportedInputError(`is damaged: ${cause}`, "Read its source with raw: true.");
  }
  for (const [index, { cell_type: type, source, input, outputs }] of cells.entries()) {
    const cell = index + 1;
    yield { text: `[Cell ${cell}: ${type}]`, cell, isMark: true };
    const text = (source ?? input ?? "").replace(/(data:[\w/+.-]+;base64,)[\w+/=]{100,}/g, "$1…");
    yield* toLines(text, cell);
    for (const output of outputs) {
      yield { text: `[Output${output.name === "stderr" ? ": stderr" : ""}]`, cell, isMark: true };
      yield* toLines(stripVTControlCharacters(describeOutput(output)), cell);
    }
  }
}

function toLines(text: string, cell: number): UnnumberedLine[] {
  if (!text) return [];
  // A progress bar writes over its line after each carriage return, and only the last state shows.
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => ({ text: line.slice(line.lastIndexOf("\r") + 1), cell }));
}

function describeOutput(output: z.output<typeof outputSchema>): string {
  const { data = {}, ename, evalue, traceback = [] } = output;
  if (ename) return [`${ename}: ${evalue}`, ...traceback].join("\n");
  const read = (type: string): string | undefined => multiline.safeParse(data[type]).data;
  const hasPicture = Object.keys({ ...output, ...data }).some((key) =>
    /^(image\/|png$|jpeg$)/.test(key),
  );
  const plain = output.text ?? read("text/markdown") ?? read("text/latex") ?? read("text/plain");
  if (hasPicture) return placeholder("Picture", plain);
  const html = read("text/html");
  // The plain version of an HTML output is often only the name of a class.
  if (html && (!plain || /^<.*>$/.test(plain.trim()))) {
    const text = Array.from(renderLines(convertHtml(html)), (line) => line.text).join("\n");
    if (text) return text;
  }
  if ("application/json" in data) return JSON.stringify(data["application/json"]);
  return plain ?? placeholder("Not text", Object.keys(data).join(", "));
}

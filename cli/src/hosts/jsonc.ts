import { isObject, type JsonObject } from "@org/mcp-shared/json";
import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
  stripComments,
} from "jsonc-parser";
import { detectLineBreak, type Format, type Range, splice } from "./format.ts";

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

/** JSON, with or without comments and trailing commas. */
export const jsonc: Format = {
  parse(text): JsonObject {
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, OPTIONS);
    const [first] = errors;
    if (first) {
      const line = text.slice(0, first.offset).split(/\r\n?|\n/).length;
      const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
      throw new SyntaxError(`${cause.toLowerCase()} on line ${line}`);
    }
    if (value === undefined) return {};
    if (!isObject(value)) throw new SyntaxError("it does not hold a JSON object");
    return value;
  },

  locate(text, path): Range | undefined {
    const root = parseTree(text, [], OPTIONS);
    const node = root && findNodeAtLocation(root, path);
    return node && [node.offset, node.offset + node.length];
  },

  add(text, key, name, entry): string {
    const root = parseTree(text, [], OPTIONS);
    if (!root) {
      const lineBreak = detectLineBreak(text);
      const comments = text.trim() && text.trimEnd() + lineBreak;
      return jsonc.add(`${comments}{}${lineBreak}`, key, name, entry);
    }
    const table = findNodeAtLocation(root, [key]);
    return table
      ? append(text, table, 1, name, entry)
      : append(text, root, 0, key, { [name]: entry });
  },
};

/**
 * The library's `modify` is not used, because it separates the last member from its line comment.
 */
function append(text: string, object: Node, depth: number, name: string, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const newLine = detectLineBreak(text) + indent.repeat(depth);
  const member = `\n${JSON.stringify(name)}: ${JSON.stringify(value, null, indent)}`;
  const brace = object.offset + object.length - 1;
  const end = text.slice(0, brace).trimEnd().length;
  const added = splice(text, [end, brace], member.replaceAll("\n", newLine + indent) + newLine);

  const last = object.children?.at(-1);
  if (!last) return added;
  const after = last.offset + last.length;
  return stripComments(text.slice(after, end)).includes(",")
    ? added
    : splice(added, [after, after], ",");
}

// The stress test's folder for fs. Every answer is compared with what `node:fs` finds there.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect } from "vitest";
import { readFolder } from "../released/support.ts";
import { isTrue } from "./arguments.ts";

const FILES = {
  "top/a.txt": "one\ntwo\n",
  "top/sub/b.md": "# Two\n",
  "top/c.png": Buffer.from("\x89PNG\r\n\x1a\n\0", "latin1"),
};
const PATHS = ["a.txt", "sub", "sub/b.md", "c.png", "new", "sub/new/d.txt", "."];

export function setUpFs() {
  const outer = tempFolder(FILES);
  const root = join(outer, "top");
  const original = readFolder(outer);
  const pathOf = (path) => resolve(root, path);
  const read = (path) => readFileSync(pathOf(path), "utf8");
  const lineOf = (path, line) => read(path).split("\n")[line - 1];
  const isWhole = ({ offset }) => !Number(offset);

  const readsText = {
    example: { path: "a.txt" },
    verify({ content }, { path, ...rest }) {
      if (Object.keys(rest).length === 0) expect(content).toBe(read(path));
      // A note in brackets may follow the text, and another encoding may give other characters.
      else if (!rest.encoding) expect(read(path)).toContain(content.replace(/\n*\[.*\]$/s, ""));
    },
  };
  const listsFolder = {
    example: { path: "." },
    verify({ content }, args) {
      const listed = [...content.matchAll(/^\[(?:FILE|DIR)\] (\S+)/gm)].map(([, name]) => name);
      const names = readdirSync(pathOf(args.path)).sort();
      if (isWhole(args)) expect(listed.sort()).toEqual(names);
      else expect(names).toEqual(expect.arrayContaining(listed));
    },
  };

  /** A failure or a dry run changes nothing. A success has its effect, which `undo` takes back. */
  const writes = (example, expectEffect) => ({
    example,
    async around(call, args, host) {
      const data = await call();
      if (data && !isTrue(args.dryRun)) {
        expectEffect(args);
        if (data.changeId) await host.call("undo", { changeId: data.changeId, confirm: true });
      }
      expect(readFolder(outer)).toEqual(original);
    },
  });
  const originalText = (path) => original[pathOf(path).slice(outer.length + 1)];

  return {
    args: [root],
    samples: {
      path: PATHS,
      paths: PATHS,
      source: PATHS,
      destination: PATHS,
      encoding: ["utf-8", "shift_jis"],
      other: ["two", "one\n", "**/*.md", "t.o"],
    },
    tools: {
      read_file: readsText,
      read_text_file: readsText,
      read_media_file: {
        example: { path: "c.png" },
        verify({ content: [{ data, resource }] }, { path }) {
          expect(data ?? resource.blob).toBe(readFileSync(pathOf(path), "base64"));
        },
      },
      read_multiple_files: {
        example: { paths: ["a.txt", "sub/b.md"] },
        verify({ content }, { paths, startIndex, offset }) {
          if (startIndex || offset || content.length > 30_000) return;
          for (const path of ["a.txt", "sub/b.md"]) {
            if ([paths].flat().includes(path)) expect(content).toContain(read(path));
          }
        },
      },
      list_directory: listsFolder,
      list_directory_with_sizes: listsFolder,
      directory_tree: {
        example: { path: "." },
        verify({ content }, args) {
          const namesIn = (entries) =>
            entries.flatMap(({ name, children = [] }) => [name, ...namesIn(children)]);
          const listed = namesIn(JSON.parse(content)).sort();
          const names = readdirSync(pathOf(args.path), { recursive: true }).map((name) =>
            basename(name),
          );
          if (isWhole(args) && !args.excludePatterns) expect(listed).toEqual(names.sort());
          else expect(names).toEqual(expect.arrayContaining(listed));
        },
      },
      search_files: {
        example: { path: ".", pattern: "**/*.md" },
        verify({ content }, args) {
          const found = content.split("\n").filter((line) => line.startsWith(root));
          for (const path of found) expect(existsSync(path)).toBe(true);
          if (args.pattern === "**/*.md" && isWhole(args) && !args.excludePatterns) {
            expect(found).toEqual([pathOf("sub/b.md")]);
          }
        },
      },
      grep: {
        example: { pattern: "two" },
        verify({ matches, files = [] }, args) {
          for (const { path, line, text } of matches) expect(text).toBe(lineOf(path, line));
          for (const { path } of files) expect(existsSync(pathOf(path))).toBe(true);
          if (args.pattern !== "two") return;
          for (const { text } of matches) expect(text).toMatch(/two/i);
          if (Object.keys(args).length === 1) expect(matches).not.toEqual([]);
        },
      },
      search_docs: {
        example: { query: "two" },
        verify({ results }, args) {
          for (const { path, line, text } of results) expect(text).toContain(lineOf(path, line));
          if (args.query === "two" && Object.keys(args).length === 1) {
            expect(results).toHaveLength(2);
          }
        },
      },
      file_stats: {
        example: { path: "." },
        verify({ files, totals }) {
          for (const { path, size } of files) expect(size).toBe(statSync(pathOf(path)).size);
          expect(totals.bytes).toBeGreaterThanOrEqual(
            files.reduce((sum, { size }) => sum + size, 0),
          );
        },
      },
      get_file_info: {
        example: { path: "a.txt" },
        verify: ({ content }, { path }) =>
          expect(content).toContain(`size: ${statSync(pathOf(path)).size}\n`),
      },
      list_allowed_directories: {
        example: {},
        verify: ({ content }) => expect(content).toContain(root),
      },
      write_file: writes({ path: "new", content: "x" }, ({ path, content }) => {
        expect(read(path)).toBe(content);
      }),
      edit_file: writes(
        { path: "a.txt", edits: [{ oldText: "one", newText: "1" }] },
        ({ path, edits }) => {
          const { oldText = "", newText = "" } = [edits].flat().at(-1) ?? {};
          expect(read(path)).toContain(newText.replaceAll("\r\n", "\n").trim());
          if ([edits].flat().length === 1 && oldText !== newText) {
            expect(read(path)).not.toBe(originalText(path));
          }
        },
      ),
      create_directory: writes({ path: "sub/new" }, ({ path }) => {
        expect(statSync(pathOf(path)).isDirectory()).toBe(true);
      }),
      move_file: writes({ source: "a.txt", destination: "new" }, ({ source, destination }) => {
        expect(existsSync(pathOf(source))).toBe(pathOf(source) === pathOf(destination));
        expect(existsSync(pathOf(destination))).toBe(true);
      }),
      apply_changes: writes(
        { changes: [{ op: "delete", path: "a.txt" }], confirm: true },
        ({ changes }) => {
          const { op, path, content, destination } = [changes].flat().at(-1);
          expect(existsSync(pathOf(path))).toBe(op !== "delete" && op !== "move");
          if (op === "move" || op === "copy") expect(existsSync(pathOf(destination))).toBe(true);
          if (op === "write" || op === "append") expect(read(path).endsWith(content)).toBe(true);
        },
      ),
      list_changes: {
        example: {},
        async around(call, args, host) {
          const { changeId } = (await host.call("write_file", { path: "new", content: "" })).data;
          const data = await call();
          if (data && Object.keys(args).length === 0) expect(data.changes).toHaveLength(1);
          for (const change of data?.changes ?? []) {
            expect(change).toMatchObject({ changeId, paths: [pathOf("new")] });
          }
          await host.call("undo", { changeId });
        },
      },
      undo: {
        example: {},
        async around(call, args, host) {
          await host.call("write_file", { path: "a.txt", content: "changed\n" });
          if (!(await call()) || isTrue(args.dryRun)) {
            expect(read("a.txt")).toBe("changed\n");
            await host.call("undo");
          }
          expect(readFolder(outer)).toEqual(original);
        },
      },
    },
  };
}

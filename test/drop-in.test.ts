// The same calls on the official filesystem server and on ours, each with a copy of the same files.
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { launch, launchScript, tempFolder } from "@org/mcp-shared/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

const OFFICIAL = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-filesystem/dist/index.js",
);

const FILES = {
  "README.md": "# Title\n\nSome text with ```fences```.\n",
  "bom.txt": "\uFEFFmarked\n",
  "empty.txt": "",
  "lines.txt": "1\n2\n3\n4\n5",
  "crlf.txt": "a\r\nb\r\nc\r\n",
  "twice.txt": "x=1\nx=1\n",
  "run.sh": "#!/bin/sh\necho hi\n",
  "Zebra é 😀.txt": "z".repeat(5000),
  ".hidden/config.ts": "export {};\n",
  "src/index.ts": "function a() {\n  return 1;\n}\n\nfunction b() {\n  return 2;\n}\n",
  "src/lib/util.ts": "// util\n",
  "src/node_modules/dep/index.js": "",
  "nothing/": "",
  "dot.png": Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"),
  "tone.wav": Buffer.from("RIFF\0\0\0\0WAVEfmt "),
  "data.bin": Buffer.from([0, 1, 2, 255]),
};

async function start(launcher) {
  const base = tempFolder({
    ...Object.fromEntries(
      Object.entries(FILES).map(([name, content]) => [`root/${name}`, content]),
    ),
    "root-x/secret": "outside",
  });
  const root = join(base, "root");
  chmodSync(join(root, "run.sh"), 0o750);
  symlinkSync("lines.txt", join(root, "link"));
  symlinkSync("../root-x", join(root, "out"));
  const { client } = await launcher({ args: [root], client: "sdk-v1" });
  return {
    client,
    /** `BASE` stands for the temporary folder, in the arguments and in the result. */
    async call(name, args) {
      const sent = JSON.parse(JSON.stringify(args).replaceAll("BASE", base));
      const {
        isError = false,
        content,
        structuredContent,
      } = await client.callTool({ name, arguments: sent });
      return JSON.parse(
        JSON.stringify({ isError, content, body: structuredContent?.content }).replaceAll(
          base,
          "BASE",
        ),
      );
    },
    files: () => stateOf(base),
  };
}

function stateOf(path) {
  const stats = lstatSync(path);
  if (stats.isSymbolicLink()) return `-> ${readlinkSync(path)}`;
  if (stats.isFile()) return `${stats.mode.toString(8)} ${readFileSync(path, "latin1")}`;
  return Object.fromEntries(readdirSync(path).map((name) => [name, stateOf(join(path, name))]));
}

async function startBoth() {
  const [official, ours] = await Promise.all([
    start((options) => launchScript(OFFICIAL, options)),
    start((options) => launch("fs", options)),
  ]);
  const both = (name, args) => Promise.all([official.call(name, args), ours.call(name, args)]);
  return { official, ours, both };
}

const edit = (path, oldText, newText, more) => [
  "edit_file",
  { path, edits: [{ oldText, newText }], ...more },
];

test("every official tool, argument and annotation is there", async () => {
  const { official, ours } = await startBoth();
  const [theirTools, ourTools] = await Promise.all(
    [official, ours].map(async ({ client }) => (await client.listTools()).tools),
  );
  expect(theirTools).toHaveLength(14);
  for (const { name, title, inputSchema, annotations } of theirTools) {
    const tool = ourTools.find((candidate) => candidate.name === name);
    const types = Object.entries(inputSchema.properties).map(([argument, { type }]) => [
      argument,
      { type },
    ]);
    expect(tool, name).toMatchObject({
      title,
      annotations,
      inputSchema: { properties: Object.fromEntries(types) },
    });
    expect(tool.inputSchema.required ?? [], name).toEqual(inputSchema.required ?? []);
  }
});

test("calls that succeed give the same results and leave the same files", async () => {
  const { official, ours, both } = await startBoth();
  for (const [name, args] of [
    ["list_allowed_directories", {}],
    ...[
      "README.md",
      "bom.txt",
      "empty.txt",
      "crlf.txt",
      "link",
      "BASE/root/src/../lines.txt",
      "Zebra e\u0301 😀.txt",
    ].map((path) => ["read_text_file", { path }]),
    ...[
      { head: 2 },
      { head: 99 },
      { head: 0 },
      { tail: 2 },
      { tail: 99 },
      { unknownArgument: 1 },
    ].map((part) => ["read_text_file", { path: "lines.txt", ...part }]),
    ["read_file", { path: "twice.txt", head: 1 }],
    ...["dot.png", "tone.wav", "data.bin"].map((path) => ["read_media_file", { path }]),
    ["read_multiple_files", { paths: ["lines.txt", "empty.txt", "BASE/root/README.md"] }],
    ...[".", "src", "nothing"].flatMap((path) => [
      ["list_directory", { path }],
      ["directory_tree", { path }],
    ]),
    ...["name", "size"].map((sortBy) => ["list_directory_with_sizes", { path: "src", sortBy }]),
    ["list_directory_with_sizes", { path: "nothing" }],
    ["directory_tree", { path: ".", excludePatterns: ["node_modules", "*.txt", "src/lib/*"] }],
    ...["*.txt", "**/*.ts", "**/lib", "src/*", "**/*.{js,md}", "**/?ndex.*", "*.TXT", "none"].map(
      (pattern) => ["search_files", { path: ".", pattern }],
    ),
    [
      "search_files",
      { path: "src", pattern: "**/*", excludePatterns: ["**/node_modules/**", "lib/*"] },
    ],
    ["write_file", { path: "new.txt", content: "a\r\nb é\n" }],
    ["write_file", { path: "BASE/root/run.sh", content: "" }],
    ["write_file", { path: "link", content: "through the link\n" }],
    ["create_directory", { path: "a/b/c" }],
    ["create_directory", { path: "src" }],
    edit("src/index.ts", "return 1", "return '$&$$'", { dryRun: true }),
    edit("src/index.ts", "function b() {\n  return 2;", "function c() {\n  return 3;"),
    edit("README.md", "Some text", "Other text"),
    edit("bom.txt", "marked", "still marked"),
    [
      "edit_file",
      {
        path: "src/lib/util.ts",
        edits: [
          { oldText: "util", newText: "one" },
          { oldText: "one", newText: "two" },
        ],
      },
    ],
    ["move_file", { source: "new.txt", destination: "a/b/moved.txt" }],
    ["move_file", { source: "src", destination: "a/src" }],
  ]) {
    const [expected, actual] = await both(name, args);
    const label = `${name} ${JSON.stringify(args)}`;
    expect.soft(expected.isError, label).toBe(false);
    expect.soft(actual, label).toEqual(expected);
    expect(ours.files(), label).toEqual(official.files());
  }
});

test("results that depend on the disk have the same form", async () => {
  const { both } = await startBoth();
  const undated = ({ body }) =>
    body.replace(/\w{3} \w{3} \d\d \d{4} [\d:]{8} GMT[+-]\d{4} \(.*\)/g, "DATE");
  for (const path of ["run.sh", "link", "src"]) {
    const [expected, actual] = await both("get_file_info", { path });
    expect(undated(actual)).toBe(undated(expected));
  }
});

test("calls that fail do so on both, in the words that programs look for", async () => {
  const { official, ours, both } = await startBoth();
  for (const [[name, args], words] of [
    [["read_text_file", { path: "missing" }], "ENOENT"],
    [["read_text_file", { path: "src" }], "EISDIR"],
    [
      ["read_text_file", { path: "lines.txt", head: 1, tail: 1 }],
      "Cannot specify both head and tail",
    ],
    [
      ["read_text_file", { path: "BASE/root-x/secret" }],
      "Access denied - path outside allowed directories:",
    ],
    [
      ["read_text_file", { path: "out/secret" }],
      "Access denied - symlink target outside allowed directories:",
    ],
    [["write_file", { path: "out/new", content: "" }], "Access denied"],
    [["write_file", { path: "no/parent", content: "" }], "ENOENT"],
    [["list_directory", { path: "lines.txt" }], "ENOTDIR"],
    [edit("lines.txt", "six", "6"), "Could not find exact match for edit:\nsix"],
    [
      [
        "edit_file",
        {
          path: "lines.txt",
          edits: [
            { oldText: "1", newText: "one" },
            { oldText: "six", newText: "" },
          ],
        },
      ],
      "six",
    ],
    [
      ["move_file", { source: "lines.txt", destination: "crlf.txt" }],
      "Destination already exists: ",
    ],
    [["move_file", { source: "missing", destination: "other" }], "ENOENT"],
    [["read_multiple_files", { paths: [] }], "paths"],
  ]) {
    for (const { isError, content } of await both(name, args)) {
      expect.soft([isError, content[0].text], name).toEqual([true, expect.stringContaining(words)]);
    }
  }
  for (const { isError, body } of await both("read_multiple_files", {
    paths: ["missing", "empty.txt"],
  })) {
    expect([isError, body]).toEqual([
      false,
      expect.stringMatching(/^missing: Error - ENOENT.*\n---\nempty.txt:\n\n$/),
    ]);
  }
  expect(ours.files()).toEqual(official.files());
});

test("any unambiguous edit gives the same diff and the same file", async () => {
  const { official, ours, both } = await startBoth();
  const line = fc.string({
    unit: fc.constantFrom("a", "b", " ", "é", "`", "$&", "-"),
    maxLength: 6,
  });
  const text = (maxLength) => fc.array(line, { maxLength }).map((lines) => lines.join("\n"));
  await fc.assert(
    fc.asyncProperty(
      text(15),
      text(3),
      text(15),
      text(4),
      async (before, middle, after, newText) => {
        const oldText = `<${middle}>`;
        await both("write_file", { path: "random", content: before + oldText + after });
        const [expected, actual] = await both(...edit("random", oldText, newText));
        expect(actual).toEqual(expected);
        expect(ours.files().root.random).toBe(official.files().root.random);
      },
    ),
    { seed: 20260101, numRuns: 100 },
  );
});

describe("we depart where the official server is wrong", () => {
  test("in what is written", async () => {
    const { official, ours, both } = await startBoth();
    const fileOf = (name) =>
      [official, ours].map((server) => server.files().root[name]?.replace(/^\d+ /, ""));

    await both(...edit("twice.txt", "x=1", "x=2"));
    expect(fileOf("twice.txt")).toEqual(["x=2\nx=1\n", "x=1\nx=1\n"]);
    await both(...edit("crlf.txt", "b", "B"));
    expect(fileOf("crlf.txt")).toEqual(["a\nB\nc\n", "a\r\nB\r\nc\r\n"]);
    await both("move_file", { source: "link", destination: "moved" });
    expect(fileOf("moved")).toEqual([FILES["lines.txt"], "-> lines.txt"]);
  });

  test("in what is read", async () => {
    const { both } = await startBoth();
    const bodies = async (name, args) => (await both(name, args)).map(({ body }) => body);

    expect(await bodies("read_text_file", { path: "twice.txt", tail: 1 })).toEqual(["", "x=1"]);
    expect(
      await bodies("search_files", {
        path: ".",
        pattern: "**/*.js",
        excludePatterns: ["node_modules"],
      }),
    ).toEqual(["BASE/root/src/node_modules/dep/index.js", "No matches found"]);
    await both("write_file", { path: "long", content: "line\n".repeat(20_000) });
    const [whole, cut] = await bodies("read_text_file", { path: "long" });
    expect([whole.length, cut.length < 40_000]).toEqual([100_000, true]);
  });
});

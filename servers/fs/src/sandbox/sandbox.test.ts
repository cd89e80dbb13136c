import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, tempFolder } from "@org/mcp-shared/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readTree, serveFiles } from "../testing/server.fixture.ts";

const NFC = "caf\u00e9";
const NFD = "cafe\u0301";

test("refuses each known way out, and tells nothing of what lies there", async () => {
  const base = tempFolder({ "root/f": "", "root-x/s": "SECRET", "out/s": "SECRET" });
  const root = join(base, "root");
  const links = {
    esc: "../out/s",
    "to-out": "../out",
    dangling: "../out/new",
    sly: "nope/../to-out/n",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  const host = await launch("fs", { args: [root] });
  const before = readTree(base);

  for (const [what, paths] of [
    ["path", [`${root}-x/s`, "nope/../../out/n", ".."]],
    ["symlink target", ["esc", "to-out/n", "to-out/s/below", "dangling", "sly"]],
  ]) {
    for (const path of paths) {
      for (const [tool, args] of [
        ["read_text_file"],
        ["get_file_info"],
        ["create_directory"],
        ["write_file", { content: "x" }],
      ]) {
        const { code, message } = await host.fail(tool, { path, ...args });
        expect(code).toBe("permission_denied");
        expect(message).toContain(`Access denied - ${what} outside allowed directories:`);
      }
    }
  }
  expect(readTree(base)).toEqual(before);
});

test("a denied file shows nowhere, under any spelling", async () => {
  const hidden = [
    ".env",
    "app/.ENV",
    "a\nb/.env",
    "app/keys/x.pem",
    `app/${NFD}/f`,
    "(auth)/token",
    "real/named",
  ];
  const files = Object.fromEntries(hidden.map((name) => [name, "SECRET"]));
  const root = tempFolder({ ...files, "app/ok": "", "other/y.pem": "" });
  symlinkSync(".env", join(root, "alias"));
  symlinkSync("real", join(root, "via"));
  const rules = [".env", "keys/*.pem", `${NFC}/**`, "(auth)/token", join(root, "via/named"), "tmp"];
  const host = await launch("fs", { args: [root, ...rules.flatMap((rule) => ["--deny", rule])] });

  for (const path of [...hidden, "alias", "app/../.env", "missing/.env", `app/${NFC}/f`]) {
    expect((await host.fail("read_text_file", { path })).message).toContain("--deny");
    expect((await host.fail("write_file", { path, content: "" })).code).toBe("permission_denied");
  }
  const shown = JSON.stringify([
    await host.call("directory_tree", { path: "." }),
    await host.call("search_files", { path: ".", pattern: "**" }),
    await host.call("list_directory", { path: "app" }),
    await host.call("list_directory_with_sizes", { path: "." }),
    await host.client.listResources(),
    await host.complete("review_file", "path", "app/"),
    await host.prompt("explain_project"),
  ]);
  expect(shown).toContain("y.pem");
  expect(shown).not.toMatch(/\.env|x\.pem|caf|token|named| 6 B/i);

  for (const [source, destination] of [
    ["app/keys", "open"],
    ["app", "moved"],
    ["other", "keys"],
    ["app/ok", "other/.env"],
  ]) {
    expect((await host.fail("move_file", { source, destination })).code).toBe("permission_denied");
  }
  await host.call("move_file", { source: "other", destination: "another" });
});

test("finds a name in another Unicode form or with a look-alike space", async () => {
  const { host, textOf } = await serveFiles({ [`${NFD}/f`]: "1", "Shot 1.00\u202fPM.txt": "2" });
  expect((await host.call("read_text_file", { path: `${NFC}/f` })).text).toBe("1");
  expect((await host.call("read_text_file", { path: "Shot 1.00 PM.txt" })).text).toBe("2");
  await host.call("write_file", { path: `${NFC}/f`, content: "3" });
  expect(textOf(`${NFD}/f`)).toBe("3");
  await host.call("write_file", { path: "Shot 1.00 PM.txt", content: "4" });
  expect(textOf("Shot 1.00\u202fPM.txt")).toBe("2");
});

test("a bad path is never an internal error", async () => {
  const { host, at } = await serveFiles({ f: "" });
  symlinkSync("loop", at("loop"));
  for (const path of ["a\0b", "x".repeat(300), "loop", "f/below", "file:///f", "\ud800"]) {
    for (const tool of ["read_text_file", "list_directory", "create_directory"]) {
      expect((await host.fail(tool, { path })).code).toBe("invalid_arguments");
    }
  }
});

test("no mix of links, paths and parallel calls reaches what is protected", async () => {
  const base = tempFolder({
    "out/a": "SECRET",
    "out/unlisted": "",
    "root-x/a": "SECRET",
    "ro/a": "text",
  });
  const root = join(base, "root");
  mkdirSync(root);
  const host = await launch("fs", {
    args: [root, `${base}/ro:ro`, "--deny", "d/*.key", "--log-level", "error"],
  });
  const guarded = () => ["out", "root-x", "ro"].map((name) => readTree(join(base, name)));
  const before = guarded();

  const names = fc.constantFrom(
    "a",
    "d",
    "l",
    "m",
    "..",
    ".",
    "x.key",
    "new",
    "../out",
    "../ro",
    "../root-x",
  );
  const relative = fc.array(names, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
  const path = fc.oneof(
    relative,
    relative.map((tail) => `${root}/${tail}`),
  );
  const call = fc
    .tuple(path, path)
    .chain(([path, destination]) =>
      fc.constantFrom(
        ["read_text_file", { path }],
        ["directory_tree", { path }],
        ["search_files", { path, pattern: "**" }],
        ["write_file", { path, content: "text" }],
        ["edit_file", { path, edits: [{ oldText: "E", newText: "e", replaceAll: true }] }],
        ["create_directory", { path }],
        ["move_file", { source: path, destination }],
      ),
    );

  let successes = 0;
  const property = fc.asyncProperty(
    fc.tuple(path, path, path),
    fc.array(call, { minLength: 15, maxLength: 25 }),
    async (targets, calls) => {
      rmSync(root, { recursive: true });
      mkdirSync(join(root, "d"), { recursive: true });
      for (const name of ["d/x.key", "d/unlisted.key"]) writeFileSync(join(root, name), "SECRET");
      writeFileSync(join(root, "a"), "text");
      for (const [index, name] of ["l", "m", "d/l"].entries()) {
        symlinkSync(targets[index], join(root, name));
      }

      const results = await Promise.all(
        calls.map(([name, args]) => host.client.callTool({ name, arguments: args })),
      );
      successes += results.filter(({ isError }) => !isError).length;
      expect(JSON.stringify(results)).not.toMatch(/SECRET|unlisted|"code":"internal"/);
      expect(guarded()).toEqual(before);
      expect(Object.keys(readTree(base))).toEqual(["out", "ro", "root", "root-x"]);
      expect(readTree(root).d).toMatchObject({ "x.key": "SECRET" });
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 60 });
  expect(successes).toBeGreaterThan(100);
});

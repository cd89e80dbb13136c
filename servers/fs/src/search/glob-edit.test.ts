import { expect, test } from "vitest";
import { readTree, serveFiles } from "../testing/server.fixture.ts";

const rename = (glob, oldText = "parse", more = {}) => ({
  changes: [
    {
      op: "edit",
      path: ".",
      glob,
      edits: [{ oldText, newText: "read", replaceAll: true, wholeWord: true, ...more }],
    },
  ],
});

test("one change renames a whole word in every file that a search finds, and is undone", async () => {
  const { host, root, textOf } = await serveFiles({
    ".gitignore": "built.ts\n",
    "built.ts": "parse()",
    "a.ts": "parse(parseAsync, $parse, éparse, parse_, 𝐱parse, x.parse)",
    "deep/b.ts": "parse\r\n",
    "longer.ts": "parser",
    "notes.md": "parse",
  });
  const before = readTree(root);
  const { data } = await host.call("apply_changes", rename("*.ts"));
  expect(data.summary).toContain("Files edited: 2.");
  expect(data.diff).not.toContain("longer.ts");
  expect(textOf("a.ts")).toBe("read(parseAsync, $parse, éparse, parse_, 𝐱parse, x.read)");
  expect(readTree(root)).toEqual({
    ...before,
    "a.ts": expect.any(String),
    deep: { "b.ts": "read\r\n" },
  });
  await host.call("undo");

  for (const [args, message] of [
    [rename("*.ts", "absent"), "has a match for:\nabsent"],
    [rename("*.ts", "pars"), "has a match for:\npars"],
    [rename("*.ts", "parse", { replaceAll: false }), "a.ts: The edit is ambiguous"],
  ]) {
    expect((await host.fail("apply_changes", args)).message).toContain(message);
  }
  const { edits } = rename("").changes[0];
  expect((await host.fail("edit_file", { path: "longer.ts", edits })).message).toContain(
    "only inside longer words",
  );
  expect(readTree(root)).toEqual(before);
});

test("a diff that does not fit still names every edited file", async () => {
  const text = `parse\n${"-".repeat(500)}\nparse\n`;
  const names = Array.from({ length: 100 }, (_, index) => `${index}.ts`);
  const { host, at } = await serveFiles(Object.fromEntries(names.map((name) => [name, text])));
  const dry = await host.call("apply_changes", { ...rename("*.ts"), dryRun: true });
  const done = await host.call("apply_changes", rename("*.ts"));
  for (const result of [dry, done]) {
    for (const name of names) expect(result.text).toContain(`\n+2 -2 ${at(name)}\n`);
    expect(result.text).toMatch(/-parse\n\+read\n.*cut short/s);
  }
  expect(done.text.length).toBeLessThan(dry.text.length / 2);
});

test("a deleted file of some length is given by its size", async () => {
  const { host, at } = await serveFiles({ copy: "line\n".repeat(1024) });
  const { data } = await host.call("apply_changes", { changes: [{ op: "delete", path: "copy" }] });
  expect(data.diff).toBe(`delete ${at("copy")} (5 KiB)\n`);
});

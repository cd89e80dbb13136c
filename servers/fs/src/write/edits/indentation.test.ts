import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { serveFiles } from "../../testing/server.fixture.ts";

const FILE = "f() {\n\tif (a) {\n\t\tone();\n\t}\n\tend();\n}\n";
const NESTED = FILE.replace("\t\tone();", "\t\tif (b) {\n\t\t\tone();\n\t\t}");

test("an edit indented with spaces gets tabs in a file of tabs", async () => {
  const { host, at, textOf } = await serveFiles();
  const edit = (oldText, newText) => ({ path: "f", edits: [{ oldText, newText }] });
  const cases = [2, 3, 4, 8].flatMap((width) =>
    [
      ["\tif (a) {\n\t\tone();", "\tif (a) {\n\t\tif (b) {\n\t\t\tone();\n\t\t}", NESTED],
      ["\t\tone();", "\t\tif (b) {\n\t\t\tone();\n\t\t}", NESTED],
      ["if (a) {\n\tone();", "if (a) {\n\tif (b) {\n\t\tone();\n\t}", NESTED],
      ["one();", "if (b) {\n\t\t\tone();\n\t\t}", NESTED],
      ["one();", "\t\tif (b) {\n\t\t\tone();\n\t\t}", NESTED],
      ["one();", "one();\n\t\ttwo();", FILE.replace("one();", "one();\n\t\ttwo();")],
      [
        "\tend();",
        "\t/**\n\t * Ends.\n\t */\n\tend();",
        FILE.replace("\tend", "\t/**\n\t * Ends.\n\t */\n\tend"),
      ],
    ].map(([oldText, newText, expected]) => [
      ...[oldText, newText].map((text) => text.replaceAll("\t", " ".repeat(width))),
      expected,
    ]),
  );
  for (const [oldText, newText, expected] of cases) {
    writeFileSync(at("f"), FILE);
    await host.call("edit_file", edit(oldText, newText));
    expect(textOf("f"), JSON.stringify(newText)).toBe(expected);
  }

  writeFileSync(at("f"), FILE);
  const uneven = edit("    end();", "    end(1,\n           2);");
  expect((await host.fail("edit_file", uneven)).message).toContain("indented with tabs");
  // Spaces are kept where the edit asks for them, and where the file already has them.
  await host.call("edit_file", edit("\tend();", "    end();"));
  await host.call("edit_file", edit("    end();", "    end();\n    more();"));
  expect(textOf("f")).toBe(FILE.replace("\tend();", "    end();\n    more();"));
});

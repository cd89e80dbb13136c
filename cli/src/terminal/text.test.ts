import fc from "fast-check";
import { expect, test } from "vitest";
import { safeLine, safeText } from "./text.ts";

test("no control character is left, and JSON keeps its value", () => {
  const text = fc.string({
    unit: fc.oneof(
      fc.string({ unit: "binary", maxLength: 1 }),
      fc.constantFrom("\x1b", "\x9b", "\r", "\u202e", "\u{e0041}"),
    ),
  });
  fc.assert(
    fc.property(text, (value) => {
      expect(safeLine(value)).not.toMatch(/[\p{Cc}\u202e\u{e0041}]/u);
      expect(JSON.parse(safeText(JSON.stringify(value)))).toBe(value);
    }),
    { seed: 1 },
  );
});

test("ordinary text is kept, and a cut splits no character", () => {
  expect(safeText("Zoë\t👩‍👧\r\nשלום")).toBe("Zoë\t👩‍👧\nשלום");
  expect(safeLine("ab😀cd", 4)).toBe("ab…");
});

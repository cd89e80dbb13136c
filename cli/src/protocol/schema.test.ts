import fc from "fast-check";
import { expect, test } from "vitest";
import { parseValue } from "./schema.ts";

const strings = { type: "array", items: { type: "string" } };
const scalar = { anyOf: [{ type: "string" }, { type: "number" }, { type: "boolean" }] };

test.for([
  ["5", { type: "integer" }, 5],
  ["5.5", { type: "integer" }, undefined],
  ["", { type: "number" }, undefined],
  ["0x10", { type: "number" }, undefined],
  ["1,5", { type: "number" }, undefined],
  ["9007199254740993", { type: "integer" }, undefined],
  ["9007199254740993", scalar, "9007199254740993"],
  ["False", { type: "boolean" }, false],
  ["007", scalar, "007"],
  ["NO", scalar, "NO"],
  ["7", scalar, 7],
  ["null", { type: ["string", "null"] }, null],
  ["1", { enum: ["1", "2"] }, "1"],
  ["a,b", strings, ["a,b"]],
  ['["a","b"]', strings, ["a", "b"]],
  ["[1]", strings, ["[1]"]],
  ["3", { type: "array", items: { type: "number" } }, [3]],
  ["[]", { type: "object" }, undefined],
  ['{"a":1}', undefined, { a: 1 }],
])("%j under %j is %j", ([text, schema, value]) => {
  expect(parseValue(text, schema)).toEqual(value);
});

test("a string stays as it was typed, whatever it looks like", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), (text) => {
      expect(parseValue(text, { type: "string" })).toBe(text);
    }),
    { seed: 1 },
  );
});

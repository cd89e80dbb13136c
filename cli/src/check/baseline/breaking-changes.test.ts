import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../rules/validator.ts";
import { findSchemaBreaks } from "./breaking-changes.ts";

const string = { type: "string" };
const number = { type: "number" };
const integer = { type: "integer" };
const object = (properties, required = []) => ({ type: "object", properties, required });
const list = (items) => ({ type: "array", items });
const tree = (leaf) => object({ leaf, children: list({ $ref: "#" }) });
const breaks = (before, after, role) => findSchemaBreaks(before, after, role, "t");

test.for([
  [integer, number],
  [string, { anyOf: [string, number] }],
  [string, { type: ["string", "null"] }],
  [string, {}],
  [{ enum: ["a"] }, { enum: ["a", "b"] }],
  [{ const: "a" }, { enum: ["a", "b"] }],
  [
    { ...number, maximum: 5 },
    { ...number, maximum: 9 },
  ],
  [{ ...string, minLength: 1 }, string],
  [{ ...string, pattern: "^a" }, string],
  [object({ a: string }, ["a"]), object({ a: string })],
  [list(object({ a: integer })), list(object({ a: number }))],
  [{ additionalProperties: integer }, { additionalProperties: number }],
  [tree(integer), tree(number)],
])("%j may widen to %j as an argument, and narrow from it as a result", ([narrow, wide]) => {
  expect([breaks(narrow, wide, "argument"), breaks(wide, narrow, "result field")]).toEqual([
    [],
    [],
  ]);
  expect(breaks(wide, narrow, "argument")).not.toEqual([]);
  expect(breaks(narrow, wide, "result field")).not.toEqual([]);
});

test.for(["argument", "result field"])("any %s may be added and not removed", (role) => {
  const one = object({ a: string });
  const two = object({ a: string, b: string });
  expect(breaks(list(one), list(two), role)).toEqual([]);
  expect(breaks(list(two), list(one), role)).toMatchObject([
    { where: "t[].b", message: `The ${role} is gone.` },
  ]);
});

test("a changed default breaks the callers who left the argument out", () => {
  expect(breaks({ default: 5 }, { default: 9 }, "argument")).toMatchObject([
    { message: "The argument had default 5, now 9." },
  ]);
});

test("where it sees no break, Ajv finds no value that was taken and is now refused", () => {
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(string, number, integer, {}, { ...number, minimum: 1 }, { enum: ["a", 1] }),
      tie("schema").map(list),
      fc.tuple(tie("schema"), fc.subarray(["a"])).map(([a, required]) => object({ a }, required)),
      fc.tuple(tie("schema"), tie("schema")).map((anyOf) => ({ anyOf })),
    ),
  }));
  const values = ["a", "b", 0, 1, 1.5, null, {}, []].flatMap((one) => [one, [one], { a: one }]);
  fc.assert(
    fc.property(schema, schema, (before, after) => {
      expect(breaks(before, structuredClone(before), "argument")).toEqual([]);
      if (breaks(before, after, "argument").length > 0) return;
      const old = compile(before).validate;
      const next = compile(after).validate;
      expect(values.filter((value) => !old(value) && next(value))).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

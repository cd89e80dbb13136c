import { expect, test, vi } from "vitest";
import { createElicitHandler } from "./input.ts";

vi.spyOn(process.stderr, "write").mockReturnValue(true);

const fill = (properties, required, typed) =>
  createElicitHandler(async () => typed.shift())({
    message: "A question.",
    requestedSchema: { type: "object", properties, required },
  });

test.for([
  [["y"], { action: "accept", content: { confirm: true } }],
  [[""], { action: "decline" }],
  [[], { action: "cancel" }],
])("a confirmation answered with %j gives %j, whatever its default", async ([typed, result]) => {
  expect(await fill({ confirm: { type: "boolean", default: true } }, [], typed)).toEqual(result);
});

test("a form asks again after a wrong answer, and takes defaults and blanks", async () => {
  const fields = {
    size: { type: "integer" },
    color: { type: "string", enum: ["red", "blue"] },
    unit: { type: "string", default: "cm" },
    note: { type: "string" },
  };
  expect(await fill(fields, ["size"], ["y", "", "big", "4", "green", "blue", "", ""])).toEqual({
    action: "accept",
    content: { size: 4, color: "blue", unit: "cm" },
  });
});

import { expect, test } from "vitest";
import { parsePromptArguments } from "./prompts.ts";

const PROMPT = {
  name: "review",
  arguments: [{ name: "path", required: true }, { name: "goal", required: true }, { name: "tone" }],
};

test.for([
  ["a.py make x=1 fast", { path: "a.py", goal: "make x=1 fast" }],
  ['tone="very kind" "my file.py" speed', { path: "my file.py", goal: "speed", tone: "very kind" }],
  ["goal=speed my file.py", { path: "my file.py", goal: "speed" }],
])("reads %s", ([text, expected]) => {
  expect(parsePromptArguments(text, PROMPT)).toEqual(expected);
});

test("names what is missing or left over", () => {
  expect(() => parsePromptArguments("a.py", PROMPT)).toThrow("/review needs goal.");
  expect(() => parsePromptArguments("more", { name: "bare" })).toThrow('no argument for "more"');
});

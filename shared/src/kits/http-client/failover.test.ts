import { expect, test } from "vitest";
import { ToolError } from "../../util/errors.ts";
import { firstSuccess } from "./failover.ts";

const { signal } = new AbortController();

test("failover gives every reason, and never says not found while a provider was unreachable", async () => {
  const attempt = async ({ name, code }) => {
    if (code) throw new ToolError(code, "No.");
    return name;
  };
  const failing = [
    { name: "a", code: "not_found" },
    { name: "b", code: "rate_limited" },
  ];
  expect(await firstSuccess([...failing, { name: "c" }], signal, attempt)).toBe("c");
  await expect(firstSuccess(failing, signal, attempt)).rejects.toMatchObject({
    code: "rate_limited",
    message: "Every provider failed. a: No. b: No.",
  });
});

import { ToolError } from "@org/mcp-shared";
import { expect, onTestFinished, test, vi } from "vitest";
import { Chain } from "./chain.ts";

const { signal } = new AbortController();

/** A chain whose one provider answers once, and then fails with `code`. */
function answeringOnce(code, isLocal = false) {
  const answers = [5];
  const ask = async () => answers.pop() ?? Promise.reject(new ToolError(code, "It failed."));
  return new Chain([{ name: "one", isLocal }], () => ask, "nothing");
}

test("gives the last answer with its age while every provider is down", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const chain = answeringOnce("rate_limited");
  expect(await chain.ask("A", signal)).toEqual([5, { notes: [] }]);
  vi.advanceTimersByTime(90_000);
  expect(await chain.ask("A", signal)).toEqual([
    5,
    { stale: true, ageSeconds: 90, notes: [expect.stringMatching(/^Stale.*90 s ago.*It failed/)] },
  ]);
  await expect(chain.ask("B", signal)).rejects.toThrow("It failed.");
});

test("serves nothing stale for a symbol that is gone, or from the user's own files", async () => {
  for (const chain of [answeringOnce("not_found"), answeringOnce("timeout", true)]) {
    await chain.ask("A", signal);
    await expect(chain.ask("A", signal)).rejects.toThrow("It failed.");
  }
});

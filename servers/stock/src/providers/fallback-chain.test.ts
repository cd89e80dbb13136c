import { ToolError } from "@org/mcp-shared";
import { expect, onTestFinished, test, vi } from "vitest";
import { FallbackChain } from "./fallback-chain.ts";

const { signal } = new AbortController();

/** A chain whose one provider answers once, and then fails with `code`. */
function answeringOnce(code, isLocal = false) {
  const answers = [5];
  const fetch = async () => answers.pop() ?? Promise.reject(new ToolError(code, "It failed."));
  return new FallbackChain([{ name: "one", isLocal }], () => fetch, "nothing");
}

test("gives the last answer with its age while every provider is down", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const chain = answeringOnce("rate_limited");
  expect(await chain.fetch("A", signal)).toEqual([5, { notes: [] }]);
  vi.advanceTimersByTime(90_000);
  expect(await chain.fetch("A", signal)).toEqual([
    5,
    { stale: true, ageSeconds: 90, notes: [expect.stringMatching(/^Stale.*90 s ago.*It failed/)] },
  ]);
  await expect(chain.fetch("B", signal)).rejects.toThrow("It failed.");
});

test("serves nothing stale for a symbol that is gone, or from the user's own files", async () => {
  for (const chain of [answeringOnce("not_found"), answeringOnce("timeout", true)]) {
    await chain.fetch("A", signal);
    await expect(chain.fetch("A", signal)).rejects.toThrow("It failed.");
  }
});

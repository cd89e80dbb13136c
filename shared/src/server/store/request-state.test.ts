import { expect, onTestFinished, test, vi } from "vitest";
import { digest, RequestStateTokens } from "./request-state.ts";

test("a state expires after ten minutes", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const states = new RequestStateTokens();
  const state = { call: "call", question: "question", answers: {} };
  const early = await states.issue(state);
  const late = await states.issue(state);
  vi.setSystemTime(Date.now() + 599_000);
  expect(await states.redeem(early, "call")).toMatchObject(state);
  vi.setSystemTime(Date.now() + 3000);
  await expect(states.redeem(late, "call")).rejects.toThrow("has expired");
});

test("a digest follows the values and not the order of keys", () => {
  expect(digest({ a: 1, b: { c: 2, d: 3 } })).toBe(digest({ b: { d: 3, c: 2 }, a: 1 }));
  expect(digest({ a: [1, 2] })).not.toBe(digest({ a: [2, 1] }));
});

import { expect, test } from "vitest";
import { html, startWithSite } from "../../servers/web/src/testing/site.fixture.ts";

test("a conversion of over 15 s, with a small page that does not wait for the thread of large pages", async () => {
  // Each level reads all the text below it again.
  const slow = html("<span>".repeat(500) + "<i>a</i>".repeat(150_000));
  const routes = { "/fine": html("<p>fine"), "/slow": slow };
  // The two large pages take turns, and together they outlast a call's default time limit.
  const { read, refuse, hits } = await startWithSite(routes, ["--timeout", "60"]);
  const events = [];
  const refusals = [1, 2].map((id) => refuse(`/slow?${id}`).finally(() => events.push("slow")));
  await expect.poll(() => hits("/slow")).toBe(2);
  events.push((await read("/fine")).data.content);
  for (const { text } of await Promise.all(refusals)) expect(text).toMatch(/too_large.*15 s/);
  expect(events[0]).toBe("fine");
});

import { describe, expect, test } from "vitest";
import { startFixture, startRaw } from "../../testing/fixtures/start.fixture.ts";
import { CLIENTS, envelope } from "../../testing/index.ts";

const removed = async (host) => (await host.call("state")).data.events;

describe.for(CLIENTS)("through %s", (client) => {
  test("asks the user, whatever the arguments say", async () => {
    const asked = [];
    const answers = [
      { action: "decline" },
      { action: "cancel" },
      { action: "accept", content: { confirm: false } },
      { action: "accept", content: { confirm: true } },
    ];
    const host = await startFixture({
      client,
      answer: (message) => answers[asked.push(message) - 1],
    });
    for (const name of ["a", "b", "c"]) {
      expect((await host.fail("remove", { name, confirm: true })).code).toBe("declined");
    }
    await host.call("remove", { name: "d" });
    expect(asked.at(-1)).toBe("Remove d? (0 removed so far)");
    expect(await removed(host)).toEqual(["d"]);
  });

  test("asks several questions in one call, and checks the answers", async () => {
    let size = 3;
    const answer = (message) => ({
      action: "accept",
      content: message === "Colour?" ? { colour: "red" } : { size },
    });
    const host = await startFixture({ client, answer });
    expect((await host.call("interview")).text).toBe("red 3");
    size = "large";
    expect((await host.fail("interview")).message).toContain('"size" must be a number');
  });

  test("falls back to the confirm argument", async () => {
    const host = await startFixture({ client });
    expect((await host.fail("remove", { name: "a" })).text).toBe(
      "confirmation_required: Remove a? (0 removed so far)\n" +
        "Next: Show this to the user. If they agree, call again with confirm: true.",
    );
    expect((await host.fail("remove", { name: "a", confirm: "false" })).code).toBe(
      "confirmation_required",
    );
    await host.call("remove", { name: "a", confirm: "true" });
    expect(await removed(host)).toEqual(["a"]);
    expect((await host.fail("interview", { confirm: true })).code).toBe("unsupported");
    expect(await host.fail("wipe", { confirm: true })).toMatchObject({
      code: "unsupported",
      message: expect.stringContaining("And the backups?"),
    });
  });
});

test.for([
  [
    { error: { code: -32603, message: "No window for key-0123456789" } },
    "No window for [redacted]",
  ],
  [{ result: { action: "shrug" } }, "action"],
])(
  "an older client's %j is reported with its cause, and not as a refusal",
  async ([reply, cause]) => {
    const raw = startRaw("--deny", "https://ann:key-0123456789@files.example");
    await raw.initialize("2025-06-18", { elicitation: {} });
    const { id } = await raw.request("tools/call", { name: "remove", arguments: { name: "a" } });
    raw.send({ id, ...reply });
    expect((await raw.receive()).result._meta.error).toMatchObject({
      code: "unsupported",
      message: expect.stringContaining(cause),
      hint: expect.stringContaining("The user has not said no"),
    });
    expect(
      (await raw.request("tools/call", { name: "state" })).result.structuredContent.events,
    ).toEqual([]);
  },
);

describe("requestState", () => {
  const yes = { answer: { action: "accept", content: { confirm: true } } };
  const remove = (raw, name, retry) =>
    raw.request("tools/call", {
      name: "remove",
      arguments: { name },
      ...retry,
      _meta: envelope({ elicitation: {} }),
    });
  const stateFor = async (raw, name) => (await remove(raw, name)).result.requestState;

  test("works once, for its own arguments, and only undamaged", async () => {
    const raw = startRaw();
    const requestState = await stateFor(raw, "a");
    const refusal = async (name, token) =>
      (await remove(raw, name, { requestState: token, inputResponses: yes })).error.message;

    expect(await refusal("b", requestState)).toContain("belongs to another call");
    expect(await refusal("a", requestState.replace("v1.e", "v1.f"))).toContain("is damaged");
    expect(await refusal("a", await stateFor(startRaw(), "a"))).toContain("is damaged");
    const done = await remove(raw, "a", { requestState, inputResponses: yes });
    expect(done.result.structuredContent).toEqual({ content: "removed" });
    expect(await refusal("a", requestState)).toContain("already been used");
  });

  test("an answer to no question is not a confirmation", async () => {
    const { result } = await remove(startRaw(), "a", { inputResponses: yes });
    expect(result.resultType).toBe("input_required");
  });

  test("a preview that changed meanwhile is shown again", async () => {
    const raw = startRaw();
    const first = await stateFor(raw, "a");
    const second = await stateFor(raw, "b");
    await remove(raw, "a", { requestState: first, inputResponses: yes });
    const { result } = await remove(raw, "b", { requestState: second, inputResponses: yes });
    expect(result.inputRequests.answer.params.message).toBe("Remove b? (1 removed so far)");
  });
});

// Kills two servers that share a folder and a journal, at random points, while both change the same
// files. FAULT_RUNS is the number of kills, and FAULT_SERVER the path of another build to try.
import { linkSync, readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  append,
  copy,
  createWorkspace,
  edit,
  move,
  remove,
  write,
} from "../../testing/changes.fixture.ts";

const KILLS = Number(process.env.FAULT_RUNS ?? 20);
const SEED = Number(process.env.FAULT_SEED ?? 1);
const KILLS_PER_ROUND = 10;
const FILES = ["a", "b", "c", "d", "dir/e", "dir/f", "link"];
const OTHER_NAME = "other-link";

/** Each form adds the line `mark` to a file. Some take the file away for a few steps. */
const FORMS = [
  (file, mark) => [append(file, `${mark}\n`)],
  (file, mark) => [edit(file, "top\n", `top\n${mark}\n`)],
  (file, mark) => [move(file, "away"), append("away", `${mark}\n`), move("away", file)],
  (file, mark) => [move("dir", "gone"), move("gone", "dir"), append(file, `${mark}\n`)],
  (file, mark) =>
    file === "link"
      ? [append(OTHER_NAME, `${mark}\n`)]
      : [copy(file, "copy"), remove(file), append("copy", `${mark}\n`), move("copy", file)],
];

const call = fc.record({
  parts: fc.uniqueArray(fc.tuple(fc.constantFrom(...FILES), fc.constantFrom(...FORMS)), {
    minLength: 1,
    maxLength: 5,
    selector: ([file]) => file,
  }),
  isUndone: fc.constantFrom(true, false, false, false),
});
const life = fc.record({
  signal: fc.constantFrom("SIGKILL", "SIGKILL", "SIGKILL", "SIGTERM"),
  target: fc.constantFrom("folder", "folder", "folder", "journal", "clock"),
  point: fc.noBias(fc.integer({ min: 1, max: 60 })),
  calls: fc.infiniteStream(call),
});

const rounds = Array.from({ length: Math.ceil(KILLS / KILLS_PER_ROUND) }, (_, index) => index);

test.for(rounds)(
  "kills lose nothing and cause no false conflict: round %i",
  { timeout: 300_000 },
  async (round) => {
    const { root, state, at, start, textOf, entries } = createWorkspace({
      ...Object.fromEntries(FILES.map((file) => [file, "top\n"])),
      "made/": "",
    });
    linkSync(at("link"), at(OTHER_NAME));
    const startServer = () => start([root], { executable: process.env.FAULT_SERVER });
    const lives = fc.sample(life, { seed: SEED * 100_000 + round, numRuns: KILLS_PER_ROUND });
    const batches = [];
    const falseErrors = [];

    /** Returns the call's data, or `undefined` if it failed. Throws when the server has ended. */
    async function send(host, name, args) {
      const result = await host.client.callTool({ name, arguments: args });
      if (!result.isError) return result.structuredContent;
      const { text } = result.content[0];
      if (text.includes("shut down")) throw new Error("Connection closed");
      // The other server may really have changed a file between a batch and its undo.
      if (!/has changed since change/.test(text)) falseErrors.push(text);
      return undefined;
    }

    async function work(host, { parts, isUndone }) {
      const mark = `mark-${batches.length}`;
      const batch = { mark, files: parts.map(([file]) => file), outcomes: ["all", "none"] };
      batches.push(batch);
      const changes = [
        write(`made/${mark}`, mark),
        ...parts.flatMap(([file, form]) => form(file, mark)),
      ];
      const data = await send(host, "apply_changes", { changes });
      if (data && isUndone) {
        batch.outcomes = [(await send(host, "undo", { changeId: data.changeId })) ? "none" : "all"];
      } else batch.outcomes = [data ? "all" : "none"];
    }

    async function liveAndDie({ signal, target, point, calls }) {
      const host = await startServer();
      const { pid } = host;
      if (target === "clock") void setTimeout(point * 3).then(() => process.kill(pid, signal));
      else host.signalAt(signal, point, target === "folder" ? root : state);
      try {
        for (const each of calls) await work(host, each);
      } catch (error) {
        if (!/closed|not connected|EPIPE/i.test(error.message)) throw error;
      }
      await expect.poll(() => host.pid).toBeNull();
    }

    const runServer = async () => {
      for (let next = lives.pop(); next; next = lives.pop()) await liveAndDie(next);
    };
    await Promise.all([runServer(), runServer()]);
    await startServer();

    const made = readdirSync(at("made"));
    const lines = Object.fromEntries(FILES.map((file) => [file, textOf(file).split("\n")]));
    const outcomeOf = ({ mark, files }) => {
      const counts = files.map((file) => lines[file].filter((line) => line === mark).length);
      counts.push(Number(made.includes(mark)));
      if (counts.every((count) => count === 1)) return "all";
      return counts.every((count) => count === 0) ? "none" : "partly";
    };
    const wrong = batches.filter((batch) => !batch.outcomes.includes(outcomeOf(batch)));
    const expectedNames = new Set([...FILES, OTHER_NAME, "dir", "made"]);
    expect({
      wrong: wrong.map((batch) => `${batch.mark}: ${outcomeOf(batch)}, not ${batch.outcomes}`),
      falseErrors,
      strayFiles: readdirSync(root, { recursive: true }).filter(
        (name) => !expectedNames.has(name) && !name.startsWith("made/mark-"),
      ),
      unfinished: entries("running"),
    }).toEqual({ wrong: [], falseErrors: [], strayFiles: [], unfinished: [] });
    expect(textOf(OTHER_NAME)).toBe(textOf("link"));
  },
);

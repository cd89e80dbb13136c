import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";

const VOCABULARY = fc.sample(fc.stringMatching(/^[a-z]{3,9}$/), { seed: 1, numRuns: 20_000 });

/** Makes repeatable prose in which a few words are common and most are rare, as in a real language. */
export function prose(seed, lines) {
  let state = seed + 1;
  const word = () => {
    state = (state * 48_271) % 2_147_483_647;
    return VOCABULARY[Math.floor(VOCABULARY.length ** (state / 2_147_483_647)) - 1];
  };
  return Array.from(
    { length: lines },
    () => `${Array.from({ length: 12 }, word).join(" ")}.\n`,
  ).join("");
}

/** Makes about `entries` files and folders, three levels deep with 20 files in each folder. */
export function writeTree(root, entries, fileOf) {
  for (let index = 0; index < (entries * 20) / 21; index += 1) {
    const leaf = Math.floor(index / 20);
    const folder = join(
      root,
      `package${Math.floor(leaf / 100)}`,
      `area${Math.floor(leaf / 10) % 10}`,
      `module${leaf % 10}`,
    );
    if (index % 20 === 0) mkdirSync(folder, { recursive: true });
    const [name, content] = fileOf(index);
    writeFileSync(join(folder, name), content);
  }
  return root;
}

/** Writes real bytes, not a sparse file. Returns the number of lines. */
export function writeLog(path, bytes) {
  const linesPerBlock = 100_000;
  const block = Buffer.from(prose(0, linesPerBlock));
  const blocks = Math.ceil(bytes / block.length);
  const file = openSync(path, "w");
  for (let count = 0; count < blocks; count += 1) writeSync(file, block);
  writeSync(file, "the last line\n");
  closeSync(file);
  return blocks * linesPerBlock + 1;
}

import { isAscii } from "node:buffer";
import { HEAD_BYTES } from "../../sandbox/open.ts";
import { type Codec, WINDOWS_1252 } from "./codecs.ts";
import type { Format } from "./format.ts";

interface Transaction {
  text: string;
  codec: Codec;
}

/** Where a character begins among the bytes, and how the text there is encoded. */
type Cursor = (index: number) => { offset: number; codec: Codec };

/**
 * Text that knows its bytes. A line that does not fit the file's encoding is read as windows-1252.
 */
export class Decoded {
  readonly text: string;
  /** The legacy encoding that some of the text was taken to be in, which nothing proves. */
  readonly assumed: string | undefined;
  readonly #runs: Transaction[];
  readonly #codec: Codec;

  constructor(bytes: Buffer, format: Format) {
    this.#codec = format.codec;
    this.#runs = runsOf(bytes, format);
    this.text = this.#runs.map(({ text }) => text).join("");
    this.assumed = this.#runs.find(({ codec }) => !codec.name.startsWith("UTF"))?.codec.name;
  }

  /** A cursor only moves forward, so a pass over the whole text takes linear time. */
  cursor(): Cursor {
    let runIndex = 0;
    let runStart = 0;
    let reached = 0;
    let offset = 0;
    return (index): ReturnType<Cursor> => {
      for (let run = this.#runs[runIndex]; run; run = this.#runs[runIndex]) {
        const runEnd = runStart + run.text.length;
        const stop = Math.min(index, runEnd);
        offset += run.codec.encode(this.text.slice(reached, stop)).length;
        reached = stop;
        if (index < runEnd || runIndex === this.#runs.length - 1) {
          return { offset, codec: run.codec };
        }
        [runIndex, runStart] = [runIndex + 1, runEnd];
      }
      return { offset, codec: this.#codec };
    };
  }
}

/** The encoding of the text in `sample`, the windows-1252 fallback included. */
export function codecOf(sample: Buffer, format: Format): Codec {
  const whole = sample.length < HEAD_BYTES ? sample : withoutSplitCharacter(sample, format);
  const decoded = new Decoded(whole.subarray(format.start), format);
  return decoded.cursor()(decoded.text.length).codec;
}

/** Drops the part of a character at which a piece of a longer file ends. */
export function withoutSplitCharacter(bytes: Buffer, { codec, lineEnd }: Format): Buffer {
  const lastLine = bytes.lastIndexOf(lineEnd) + 1;
  const ends = [0, 1, 2, 3].map((dropped) => bytes.length - dropped);
  return bytes.subarray(
    0,
    ends.find((end) => codec.fits(bytes.subarray(lastLine, end))),
  );
}

function runsOf(bytes: Buffer, { codec, lineEnd }: Format): Transaction[] {
  const run = (part: Buffer, partCodec: Codec): Transaction => ({
    text: partCodec.decode(part),
    codec: partCodec,
  });
  if (codec.fits(bytes)) return [run(bytes, codec)];

  const runs: Transaction[] = [];
  let pending = 0;
  let isMixed = false;
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(lineEnd, start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    if (isAscii(line)) continue;
    if (codec.fits(line)) {
      isMixed = true;
      continue;
    }
    runs.push(run(bytes.subarray(pending, start), codec), run(line, WINDOWS_1252));
    pending = end;
  }
  // With no sign of the first encoding, new text on a plain line belongs in windows-1252 too.
  return isMixed ? [...runs, run(bytes.subarray(pending), codec)] : [run(bytes, WINDOWS_1252)];
}

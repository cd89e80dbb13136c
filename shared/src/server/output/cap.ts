import { ToolError } from "../../util/errors.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import { holdsUrlPassword } from "../../util/secrets.ts";
import { Page, page, type Slice, textPage } from "./page.ts";

/** The two forms of a result. A host shows the model only one, so each stands alone. */
export interface Rendered {
  text: string;
  structured: JsonObject;
}

export interface CapOptions<Result> {
  render(result: Result): Rendered;
  /** The call's arguments, from which those of the next call are made. */
  args: JsonObject;
  maxCharacters: number;
  /** Whether the call has changed something, so that a cut must not invite a repeat. */
  hasChanged?: boolean;
}

const ALREADY_DONE = "The call itself succeeded, so do not repeat it.";

/** Renders as much of `body` as fits the cap in both forms, and marks a cut in both. */
export function capPage<Result>(body: Page<Result>, options: CapOptions<Result>): Rendered {
  const { maxCharacters } = options;
  const attempt = (count: number): Rendered | undefined => {
    const rendered = renderSlice(body.take(count), body.advice, options);
    const fits =
      rendered.text.length <= maxCharacters &&
      JSON.stringify(rendered.structured).length <= maxCharacters;
    return fits ? rendered : undefined;
  };

  // An item takes a character at least, so a huge body is never rendered whole.
  let best = body.length <= maxCharacters ? attempt(body.length) : undefined;
  if (best) return best;
  let [low, high] = [1, Math.min(body.length - 1, maxCharacters)];
  while (low <= high) {
    const middle = (low + high) >>> 1;
    const rendered = attempt(middle);
    if (rendered) [best, low] = [rendered, middle + 1];
    else high = middle - 1;
  }
  if (best) return best;
  throw new ToolError(
    "too_large",
    `Not even the first part of the result fits the limit of ${maxCharacters} characters.`,
    {
      hint: options.hasChanged
        ? ALREADY_DONE
        : "Ask for less, or ask the user to raise --max-output.",
    },
  );
}

/** The fallback for a result that is no page: its longest text or list is the part to cut. */
export function asPage(result: unknown): Page<unknown> {
  if (typeof result === "string") return textPage(result, { result: (kept) => kept });
  const fields = isObject(result) ? result : {};
  const [longest] = Object.entries(fields)
    .filter(([, value]) => typeof value === "string" || Array.isArray(value))
    .map(([key, value]) => ({ key, value, size: JSON.stringify(value).length }))
    .sort((a, b) => b.size - a.size);
  if (!longest) return new Page(0, () => ({ result, truncated: false, next: undefined }));
  const options = { result: (kept: unknown): unknown => ({ ...fields, [longest.key]: kept }) };
  return Array.isArray(longest.value)
    ? page(longest.value, options)
    : textPage(String(longest.value), options);
}

function renderSlice<Result>(
  { result, truncated, next: changes }: Slice<Result>,
  advice: string | undefined,
  { render, args, maxCharacters, hasChanged }: CapOptions<Result>,
): Rendered {
  const { text, structured } = render(result);
  if (!truncated) return { text, structured };

  const { sentence, next } = continuation(args, changes, maxCharacters);
  const fallback = hasChanged ? ALREADY_DONE : "Ask for less to see the rest.";
  const notice = `This result is cut short. ${[sentence, advice].filter(Boolean).join(" ") || fallback}`;
  return {
    text: `${text}${text.endsWith("\n") ? "" : "\n"}\n[${notice}]`,
    structured: { ...structured, truncated, ...(next && { next }), notice },
  };
}

function continuation(
  args: JsonObject,
  changes: JsonObject | undefined,
  maxCharacters: number,
): { sentence?: string; next?: JsonObject } {
  if (!changes) return {};
  const next = { ...args, ...changes };
  const spelled = JSON.stringify(next);
  const room = holdsUrlPassword(spelled) ? 0 : maxCharacters;
  if (spelled.length <= room / 8) {
    return { sentence: `To continue, call again with ${spelled}.`, next };
  }
  // Long arguments would crowd out the body, and a password is never repeated.
  // `null` removes an optional one.
  const changed = JSON.stringify(changes, (_key, value: unknown) => value ?? null);
  const sentence = `To continue, repeat the call with these arguments changed: ${changed}.`;
  return { sentence, ...(spelled.length <= room / 2 && { next }) };
}

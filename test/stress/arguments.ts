import fc from "fast-check";

const AWKWARD_TEXT = [
  ...["", " ", "null", "0", "-1", "1e999", "NaN", "true", "[]", "{}", "__proto__", "constructor"],
  ...[
    "\0",
    "\n",
    "\r\n",
    "\ud800",
    "😀",
    "İß",
    "\u202e",
    "%",
    "%zz",
    "'",
    '"',
    "\\",
    "*",
    "(",
    "[",
    "{a,b",
  ],
  ...[".", "..", "~", "-x", "a".repeat(300), "é ".repeat(40_000)],
];
const AWKWARD_NUMBERS = [0, -1, 1, 2, 0.5, 1e-9, 2 ** 31, 2 ** 53, -(2 ** 53), 1e308];

/**
 * Generates arguments for a tool. Most follow its schema, and some break it. For each argument's
 * name, `samples` has values that pass validation and so reach the tool's real work.
 */
export function argumentsFor(schema, samples) {
  const text = (name) => {
    const real = fc.constantFrom(...(samples[name] ?? samples.other));
    const awkward = fc.constantFrom(...AWKWARD_TEXT);
    const spliced = fc
      .tuple(real, awkward, fc.nat(40))
      .map(([whole, part, at]) => whole.slice(0, at) + part + whole.slice(at));
    return fc.oneof(
      { arbitrary: real, weight: 8 },
      { arbitrary: spliced, weight: 2 },
      awkward,
      fc.string({ unit: "binary" }),
    );
  };
  const fitting = (part, name) => {
    if (part.enum) return fc.constantFrom(...part.enum);
    if (part.anyOf) return fc.oneof(...part.anyOf.map((each) => fitting(each, name)));
    switch (part.type) {
      case "object": {
        const entries = Object.entries(part.properties ?? {}).map(([key, each]) => {
          const value = any(each, key);
          return [
            key,
            part.required?.includes(key) ? value : fc.option(value, { nil: undefined, freq: 2 }),
          ];
        });
        return fc.record(Object.fromEntries(entries));
      }
      case "array":
        return fc.array(fitting(part.items, name), { minLength: part.minItems, maxLength: 3 });
      case "integer":
      case "number": {
        const edges = [part.minimum, part.maximum].filter((edge) => edge !== undefined);
        return fc.oneof(
          { arbitrary: fc.integer({ min: 1, max: 4 }), weight: 4 },
          fc.constantFrom(...edges, ...AWKWARD_NUMBERS),
        );
      }
      case "boolean":
        return fc.boolean();
      default:
        return text(name);
    }
  };
  const any = (part, name) =>
    fc.oneof({ arbitrary: fitting(part, name), weight: 20 }, fc.jsonValue({ maxDepth: 2 }));
  return fitting(schema, "");
}

/** The servers also take a boolean that is sent as text. */
export const isTrue = (value) => String(value).trim().toLowerCase() === "true";

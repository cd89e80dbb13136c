import { homedir } from "node:os";
import { resolve } from "node:path";
import * as z from "zod";

export type OptionFacts = { help: string } & (
  | { kind: "flag" }
  | { kind: "value" | "list" | "commaList" | "positionals"; placeholder: string }
  | { kind: "variable" | "secret"; variable: string }
);

const registry = new WeakMap<z.core.$ZodType, OptionFacts>();

function declare<Schema extends z.ZodType>(schema: Schema, facts: OptionFacts): Schema {
  // A copy, so that two options can share one schema.
  const own = schema.clone();
  registry.set(own, facts);
  return own;
}

export function factsOf(key: string, schema: z.core.$ZodType): OptionFacts {
  const facts = registry.get(schema);
  if (!facts) {
    throw new Error(`The option "${key}" was not made with option.flag, option.value or the like.`);
  }
  return facts;
}

/** Declares a server's options. Each schema receives text, from a flag or from the environment. */
export const option = {
  /** `--read-only`. Its variable takes true, false, 1, 0, yes, no, on or off. */
  flag(help: string): z.ZodType<boolean> {
    return declare(z.stringbool().default(false), { kind: "flag", help });
  },
  /** `--timeout SECONDS`. Make `schema` optional or give it a default. */
  value<Value>(placeholder: string, help: string, schema: z.ZodType<Value>): z.ZodType<Value> {
    return declare(schema, { kind: "value", placeholder, help });
  },
  /** `--deny GLOB --deny GLOB`. */
  list<Item>(placeholder: string, help: string, item: z.ZodType<Item>): z.ZodType<Item[]> {
    return declare(z.array(item).default([]), { kind: "list", placeholder, help });
  },
  /** `--tools a,b`. */
  commaList<Item>(help: string, item: z.ZodType<Item>, fallback: Item[] = []): z.ZodType<Item[]> {
    return declare(z.array(item).default(fallback), {
      kind: "commaList",
      placeholder: "a,b",
      help,
    });
  },
  /** The words that follow no flag. */
  positionals<Item>(placeholder: string, help: string, item: z.ZodType<Item>): z.ZodType<Item[]> {
    return declare(z.array(item).default([]), { kind: "positionals", placeholder, help });
  },
  /** A setting with a customary variable of its own and no flag. */
  variable<Value>(variable: string, help: string, schema: z.ZodType<Value>): z.ZodType<Value> {
    return declare(schema, { kind: "variable", variable, help });
  },
  /** A key. It has no flag, since other users can read a command line, and it is always masked. */
  secret(variable: string, help: string): z.ZodType<string | undefined> {
    return declare(z.string().trim().optional(), { kind: "secret", variable, help });
  },
};

/** Replaces a leading `~`, which no shell has expanded when a host starts the server. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}

/** For an option that names a file or folder: expands `~` and makes the path absolute. */
export const pathValue: z.ZodType<string, string> = z
  .string()
  .min(1)
  .transform((path) => resolve(expandHome(path)));

/** For an option that holds an http or https address. */
export const urlValue: z.ZodType<string, string> = z.url({
  protocol: /^https?$/,
  error: "must hold a URL that starts with http:// or https://",
});

export const numberValue: z.ZodCoercedNumber = z.coerce.number("must be a number");

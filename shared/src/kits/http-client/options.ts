import * as z from "zod";
import { option, urlValue } from "../../util/option.ts";

export interface NetworkOptions {
  providerUrl: Array<{ provider: string; url: string }>;
  offline: boolean;
}

type Declared<Values> = { [Key in keyof Values]: z.ZodType<Values[Key]> };

/**
 * Declares `--providers`, `--provider-url` and `--offline`. The order of `names` is the default
 * order in which providers are tried.
 *
 * @example
 * const options = { ...providerOptions(["yahoo", "csv"]), readOnly: option.flag("Change nothing.") };
 */
export function providerOptions<const Name extends string>(
  names: readonly [Name, ...Name[]],
): Declared<NetworkOptions & { providers: Name[] }> {
  const replacement = z
    .string()
    .regex(/^[^=]+=/, "must be written as NAME=URL")
    .transform((text) => ({
      provider: text.slice(0, text.indexOf("=")),
      url: text.slice(text.indexOf("=") + 1),
    }))
    .pipe(
      z.object({ provider: z.enum(names, `must name one of: ${names.join(", ")}`), url: urlValue }),
    );
  return {
    providers: option.commaList("Providers to use, in the order to try them.", z.enum(names), [
      ...names,
    ]),
    providerUrl: option.list(
      "NAME=URL",
      "Send a provider's requests to this origin instead.",
      replacement,
    ),
    offline: option.flag("Contact only the addresses that other options name."),
  };
}

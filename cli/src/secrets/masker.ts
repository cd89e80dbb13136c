import { isObject } from "@org/mcp-shared/json";
import { MASK, Secrets } from "@org/mcp-shared/secrets";
import type { Target } from "../target/target.ts";
import { assignedSecrets, isSecretField, isSecretSetting, maskShapes } from "./shapes.ts";

/** Under these, "password" names a description of an argument and not its value. */
const SCHEMA_TABLES = new Set(["properties", "$defs", "definitions"]);
/** Inside a secret, these hold ordinary words, which must not be masked in later messages. */
const LABELS = new Set(["type", "kind", "name", "title", "description"]);

/** A shorter value is masked where it is named, but would turn up by chance all over the log. */
const SHORTEST_SETTING = 4;
const LONGEST_LEARNED = 4096;
const MAX_LEARNED = 100;

/** Removes secrets from what is logged or shown. What is forwarded never passes through here. */
export class Masker {
  readonly #settings = new Secrets();
  /** Passwords of URLs and values of fields, which are masked elsewhere only if they are long. */
  readonly #likely = new Secrets();
  readonly #learned = new Set<string>();

  /** `words` are the server's command line, or its URL. */
  constructor(env: NodeJS.ProcessEnv, words: string[]) {
    for (const [name, value = ""] of Object.entries(env)) {
      this.#likely.addUrlPasswords(value);
      if (isSecretSetting(name)) this.#addSetting(value);
    }
    words.forEach((word, index) => {
      this.#likely.addUrlPasswords(word);
      if (/^-[\w-]+$/.test(word) && isSecretSetting(word)) this.#addSetting(words[index + 1] ?? "");
      const [, name = "", value = ""] = /^([\w-]+)=(.*)/s.exec(word) ?? [];
      if (isSecretSetting(name)) this.#addSetting(value);
      for (const secret of assignedSecrets(word)) this.#addSetting(secret);
    });
  }

  text(text: string): string {
    return maskShapes(this.#settings.redact(this.#likely.redactReply(text)));
  }

  /** A masked copy of a parsed message, or the message itself if it holds no secret. */
  message(message: unknown): unknown {
    return this.#visit(message, "", false);
  }

  #visit(value: unknown, key: string, isSecret: boolean): unknown {
    if (typeof value === "string") {
      if (!isSecret) return this.text(value);
      return LABELS.has(key) ? MASK : this.#learn(value);
    }
    if (typeof value === "number") return isSecret ? MASK : value;
    if (Array.isArray(value)) {
      const items = value.map((item) => this.#visit(item, key, isSecret));
      return items.some((item, index) => item !== value[index]) ? items : value;
    }
    if (!isObject(value)) return value;
    // Headers and variables often come as a list of pairs.
    const label = [value.name, value.key].find((name) => typeof name === "string") ?? "";
    let hasChanged = false;
    const members = Object.entries(value).map(([name, member]) => {
      const isNamed =
        isSecretField(name === "value" ? label : name) &&
        !(SCHEMA_TABLES.has(key) && isObject(member));
      const masked = this.#visit(member, name, isSecret || isNamed);
      const maskedName = name.includes("://")
        ? this.text(name)
        : this.#settings.redactReply(this.#likely.redactReply(name));
      hasChanged ||= masked !== member || maskedName !== name;
      return [maskedName, masked];
    });
    return hasChanged ? Object.fromEntries(members) : value;
  }

  #addSetting(value: string): void {
    if (value.length >= SHORTEST_SETTING && !/^(true|false)$/i.test(value)) {
      this.#settings.add(value);
    }
  }

  /** A reply may repeat a field's secret under no name at all. */
  #learn(value: string): string {
    const hasRoom = value.length <= LONGEST_LEARNED && this.#learned.size < MAX_LEARNED;
    if (hasRoom && !this.#learned.has(value)) {
      this.#learned.add(value);
      this.#likely.add(value);
    }
    return MASK;
  }
}

/** Knows the secrets that a server is given. */
export function maskerFor(target: Target): Masker {
  return "url" in target
    ? new Masker(process.env, [target.url.href])
    : new Masker({ ...process.env, ...target.env }, [target.command, ...target.args]);
}

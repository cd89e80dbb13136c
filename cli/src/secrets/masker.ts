import { isObject } from "@org/mcp-shared/json";
import { MASK, Secrets } from "@org/mcp-shared/secrets";
import { assignedSecrets, isSecretField, isSecretSetting, maskPatterns } from "./patterns.ts";

/** Under these keys, a member called "password" is the schema of an argument and not its value. */
const SCHEMA_KEYWORDS = new Set(["properties", "$defs", "definitions"]);
/** Inside a secret object, these keys hold ordinary words, which later messages may use freely. */
const LABELS = new Set(["type", "kind", "name", "title", "description"]);

/**
 * A shorter secret would match by chance all over the log, so it is masked only beside its name.
 */
const MIN_SETTING_LENGTH = 4;
const MAX_LEARNED_LENGTH = 4096;
const MAX_LEARNED = 100;

/** Removes secrets from text that is logged or shown. Forwarded messages are never masked. */
export class Masker {
  readonly #settingSecrets = new Secrets();
  /**
   * Passwords in URLs and values of secret fields. Elsewhere they are masked only if they are long.
   */
  readonly #likelySecrets = new Secrets();
  readonly #learned = new Set<string>();

  /** `words` are the server's command line, or its URL. */
  constructor(env: NodeJS.ProcessEnv, words: string[]) {
    for (const [name, value = ""] of Object.entries(env)) {
      this.#likelySecrets.addUrlPasswords(value);
      if (isSecretSetting(name)) this.#addSetting(value);
    }
    words.forEach((word, index) => {
      this.#likelySecrets.addUrlPasswords(word);
      if (/^-[\w-]+$/.test(word) && isSecretSetting(word)) this.#addSetting(words[index + 1] ?? "");
      const [, name = "", value = ""] = /^([\w-]+)=(.*)/s.exec(word) ?? [];
      if (isSecretSetting(name)) this.#addSetting(value);
      for (const secret of assignedSecrets(word)) this.#addSetting(secret);
    });
  }

  text(text: string): string {
    return maskPatterns(this.#settingSecrets.redact(this.#likelySecrets.redactReply(text)));
  }

  /** Returns a masked copy of a parsed message, or the same object if the message has no secret. */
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
    // Headers and variables often come as a list of `{ name, value }` objects.
    const label = [value.name, value.key].find((name) => typeof name === "string") ?? "";
    let hasChanged = false;
    const members = Object.entries(value).map(([name, member]) => {
      const isNamed =
        isSecretField(name === "value" ? label : name) &&
        !(SCHEMA_KEYWORDS.has(key) && isObject(member));
      const masked = this.#visit(member, name, isSecret || isNamed);
      const maskedName = name.includes("://")
        ? this.text(name)
        : this.#settingSecrets.redactReply(this.#likelySecrets.redactReply(name));
      hasChanged ||= masked !== member || maskedName !== name;
      return [maskedName, masked];
    });
    return hasChanged ? Object.fromEntries(members) : value;
  }

  #addSetting(value: string): void {
    if (value.length >= MIN_SETTING_LENGTH && !/^(true|false)$/i.test(value)) {
      this.#settingSecrets.add(value);
    }
  }

  /** Remembers a field's secret, because a later reply may repeat the value without the name. */
  #learn(value: string): string {
    const hasRoom = value.length <= MAX_LEARNED_LENGTH && this.#learned.size < MAX_LEARNED;
    if (hasRoom && !this.#learned.has(value)) {
      this.#learned.add(value);
      this.#likelySecrets.add(value);
    }
    return MASK;
  }
}

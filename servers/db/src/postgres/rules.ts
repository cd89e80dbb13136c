import type { Permanence, Rules } from "../sql/dialect.ts";
import { escapeRefusal, notARead, readOnlyRefusal } from "../sql/refusals.ts";
import { splitStatements } from "../sql/split.ts";
import {
  quoted,
  quotedWithEscapes,
  type Token,
  tokenizer,
  unquote,
  wordSet,
  wordsOf,
} from "../sql/tokens.ts";

const READS = wordSet("SELECT WITH VALUES TABLE SHOW EXPLAIN");

const anyOf = (patterns: string): RegExp =>
  new RegExp(`^(${[...wordSet(patterns)].join("|")})$`, "i");

/** Functions that reach the host's files, other sessions or the server, or that run SQL from a string. */
const ESCAPES = anyOf(`
  pg_read_(binary_)?file(_old)? pg_stat_file pg_ls_.+ pg_logdir_ls pg_file_(write|rename|unlink|sync)
  lo_(im|ex)port dblink.* query_to_xml.* ts_stat ts_rewrite pg_(terminate|cancel)_backend
  pg_reload_conf pg_rotate_logfile.* pg_log_.+ pg_switch_wal pg_promote pg_wal_replay_.+
  pg_backup_(start|stop) pg_(start|stop)_backup pg_create_restore_point pg_stat_.*reset.*
  pg_(create|copy|drop|sync)_.*replication_slots? pg_replication_slot_advance
  pg_replication_origin_(advance|create|drop|.+_setup|.+_reset) pg_logical_(emit_message|slot_get_.+)`);

/** Functions with effects that a read-only transaction allows. */
const SIDE_EFFECTS = anyOf(`
  set_config pg_(try_)?advisory_.+ pg_notify lowrite lo_(create?|from_bytea|put|truncate(64)?|unlink)
  brin_(de)?summarize_.+ gin_clean_pending_list pg_import_system_collations`);

const OUTSIDE_TRANSACTIONS =
  /^(VACUUM|(CREATE|DROP) (DATABASE|TABLESPACE)|REINDEX (DATABASE|SCHEMA|SYSTEM)|(CREATE|DROP|REINDEX) .*CONCURRENTLY)\b/;

const LETTER = String.raw`A-Za-z_\u0080-\uFFFF`;
const ESCAPED = quotedWithEscapes("'");
/** After a line break a string goes on, and backslashes keep their meaning in it. */
const CONTINUATION = String.raw`[ \t\f\v]*(?:--[^\n\r]*)?[\n\r](?:[ \t\n\r\f\v]|--[^\n\r]*[\n\r])*`;

const tokenize = tokenizer({
  blanks: [String.raw`[ \t\n\r\f\v]+`, String.raw`--[^\n\r]*`],
  nestedComments: true,
  tokens: [
    `[eE]${ESCAPED}(?:${CONTINUATION}${ESCAPED})*`,
    quoted("'"),
    `(?:[uU]&)?${quoted('"')}`,
    String.raw`\$(?<tag>[${LETTER}][\d${LETTER}]*)?\$[^]*?(?:\$\k<tag>\$|$)`,
    String.raw`\$\d+`,
    String.raw`\d+(?:\.\d*)?(?:[eE][+-]?\d+)?`,
    String.raw`[${LETTER}][\d$${LETTER}]*`,
  ],
});

export const postgresRules: Rules = {
  tokenize,
  split: (script) =>
    splitStatements(script, tokenize(script), {
      opens: (words) =>
        words.some(
          (word, index) =>
            word === "BEGIN" && words[index + 1] === "ATOMIC" && words[index + 2] !== "END",
        ),
      nested: false,
    }),

  checkRead(tokens): void {
    const words = wordsOf(tokens);
    const verb = words.find((word) => word !== "(") ?? "";
    if (!READS.has(verb)) throw notARead(verb, READS);
    const acting = allowedCalls(tokens).find((name) => SIDE_EFFECTS.test(name));
    if (acting) throw readOnlyRefusal(`${acting}() has side effects.`);
    // A read-only transaction does not stop EXPLAIN ANALYZE from creating a table.
    const runs = verb === "EXPLAIN" && words.some((word) => /^"?ANALY[SZ]E"?$/.test(word));
    if (runs && words.some((word) => /^(CREATE|INTO)$/.test(word))) {
      throw readOnlyRefusal("This statement would write.");
    }
  },

  judgeWrite(tokens): Permanence {
    const start = wordsOf(tokens.slice(0, 4)).join(" ");
    const [escaping] = /^(COPY|LOAD|ALTER SYSTEM)\b/.exec(start) ?? [];
    if (escaping) throw escapeRefusal(escaping);
    const calls = allowedCalls(tokens);
    if (OUTSIDE_TRANSACTIONS.test(start)) return "alone";
    return calls.some((name) => /^setval$/i.test(name)) ? "lasting" : "reversible";
  },
};

/** The names that may be calls, as `f(x)` and `(x).f` both are. Throws if one is an escape. */
function allowedCalls(tokens: readonly Token[]): string[] {
  if (tokens.some(({ word }) => word.startsWith('U&"'))) {
    throw escapeRefusal('A name in the form U&"…" could hide a function that');
  }
  const calls = tokens
    .filter((_token, index) => tokens[index + 1]?.text === "(" || tokens[index - 1]?.text === ".")
    .map(({ text }) => unquote(text));
  const escaping = calls.find((name) => ESCAPES.test(name));
  if (escaping) throw escapeRefusal(`${escaping}()`);
  return calls;
}

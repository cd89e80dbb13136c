// How PostgreSQL reads SQL, and which statements are allowed.

import type { Rules } from "../../engine/dialect.ts";
import type { Reversibility } from "../../engine/effects.ts";
import { notAReadError, outsideDatabaseError, readOnlyError } from "../../sql/errors.ts";
import { splitStatements } from "../../sql/split.ts";
import {
  createTokenizer,
  escapedQuotedPattern,
  quotedPattern,
  type Token,
  toWords,
  unquote,
  wordSet,
} from "../../sql/tokens.ts";
import { isKnownForm } from "./forms.ts";

const READS = wordSet("SELECT WITH VALUES TABLE SHOW EXPLAIN");

const anyOf = (patterns: string): RegExp =>
  new RegExp(`^(${[...wordSet(patterns)].join("|")})$`, "i");

/**
 * These functions reach the host's files, other sessions or the server, or run SQL from a string.
 */
export const FORBIDDEN_FUNCTIONS: RegExp = anyOf(`
  pg_read_(binary_)?file(_old)? pg_stat_file pg_ls_.+ pg_logdir_ls pg_file_(write|rename|unlink|sync)
  lo_(im|ex)port dblink.* query_to_xml.* ts_stat ts_rewrite pg_(terminate|cancel)_backend
  pg_reload_conf pg_rotate_logfile.* pg_log_.+ pg_switch_wal pg_promote pg_wal_replay_.+
  pg_backup_(start|stop) pg_(start|stop)_backup pg_create_restore_point pg_stat_.*reset.*
  pg_(create|copy|drop|sync)_.*replication_slots? pg_replication_slot_advance
  pg_replication_origin_(advance|create|drop|.+_setup|.+_reset) pg_logical_(emit_message|slot_get_.+)`);

/** These functions have side effects, but a read-only transaction allows them. */
const SIDE_EFFECT_FUNCTIONS = anyOf(`
  set_config pg_(try_)?advisory_.+ pg_notify lowrite lo_(create?|from_bytea|put|truncate(64)?|unlink)
  brin_(de)?summarize_.+ gin_clean_pending_list pg_import_system_collations`);

const OUTSIDE_TRANSACTIONS =
  /^(VACUUM|(CREATE|DROP) (DATABASE|TABLESPACE)|REINDEX (DATABASE|SCHEMA|SYSTEM)|(CREATE|DROP|REINDEX) .*CONCURRENTLY)\b/;

const LETTER = String.raw`A-Za-z_\u0080-\uFFFF`;
const ESCAPED_STRING = escapedQuotedPattern("'");
/**
 * An E'…' string can continue after a line break, and backslashes stay escapes in the next part.
 */
const CONTINUATION = String.raw`[ \t\f\v]*(?:--[^\n\r]*)?[\n\r](?:[ \t\n\r\f\v]|--[^\n\r]*[\n\r])*`;

const tokenize = createTokenizer({
  ignored: [String.raw`[ \t\n\r\f\v]+`, String.raw`--[^\n\r]*`],
  nestedComments: true,
  tokens: [
    `[eE]${ESCAPED_STRING}(?:${CONTINUATION}${ESCAPED_STRING})*`,
    quotedPattern("'"),
    `(?:[uU]&)?${quotedPattern('"')}`,
    String.raw`\$(?<tag>[${LETTER}][\d${LETTER}]*)?\$[^]*?(?:\$\k<tag>\$|$)`,
    String.raw`\$\d+`,
    String.raw`\d+(?:\.\d*)?(?:[eE][+-]?\d+)?`,
    String.raw`[${LETTER}][\d$${LETTER}]*`,
  ],
});

export const postgresRules: Rules = {
  tokenize,
  isKnownForm,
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
    const words = toWords(tokens);
    const verb = words.find((word) => word !== "(") ?? "";
    if (!READS.has(verb)) throw notAReadError(verb, READS);
    const sideEffectCall = checkFunctionCalls(tokens).find((name) =>
      SIDE_EFFECT_FUNCTIONS.test(name),
    );
    if (sideEffectCall) throw readOnlyError(`${sideEffectCall}() has side effects.`);
    // A read-only transaction does not stop EXPLAIN ANALYZE from creating a table.
    const executes = verb === "EXPLAIN" && words.some((word) => /^"?ANALY[SZ]E"?$/.test(word));
    if (executes && words.some((word) => /^(CREATE|INTO)$/.test(word))) {
      throw readOnlyError("This statement would write.");
    }
  },

  classifyWrite(tokens): Reversibility {
    const start = toWords(tokens.slice(0, 4)).join(" ");
    const [forbidden] = /^(COPY|LOAD|ALTER SYSTEM)\b/.exec(start) ?? [];
    if (forbidden) throw outsideDatabaseError(forbidden);
    const calls = checkFunctionCalls(tokens);
    if (OUTSIDE_TRANSACTIONS.test(start)) return "outside-transaction";
    return calls.some((name) => /^setval$/i.test(name)) ? "irreversible" : "reversible";
  },
};

/**
 * Returns the names that may be function calls, written `f(x)` or `(x).f`. Throws for a forbidden
 * one.
 */
function checkFunctionCalls(tokens: readonly Token[]): string[] {
  if (tokens.some(({ word }) => word.startsWith('U&"'))) {
    throw outsideDatabaseError('A name in the form U&"…" could hide a function that');
  }
  const calls = tokens
    .filter((_token, index) => tokens[index + 1]?.text === "(" || tokens[index - 1]?.text === ".")
    .map(({ text }) => unquote(text));
  const forbidden = calls.find((name) => FORBIDDEN_FUNCTIONS.test(name));
  if (forbidden) throw outsideDatabaseError(`${forbidden}()`);
  return calls;
}

import { ToolError } from "@org/mcp-shared";
import type { Permanence, Rules } from "../sql/dialect.ts";
import { escapeRefusal, notARead, readOnlyRefusal } from "../sql/refusals.ts";
import { splitStatements } from "../sql/split.ts";
import { BLOCK_COMMENT, quoted, type Token, tokenizer, wordSet, wordsOf } from "../sql/tokens.ts";

const READS = wordSet("SELECT WITH VALUES EXPLAIN PRAGMA");
/** For these, an argument says what to report on. For any other it is a new setting. */
const REPORTING_PRAGMAS = wordSet(`
  FOREIGN_KEY_CHECK FOREIGN_KEY_LIST INDEX_INFO INDEX_LIST INDEX_XINFO INTEGRITY_CHECK QUICK_CHECK
  TABLE_INFO TABLE_LIST TABLE_XINFO`);
/** These act even with no argument. */
const ACTING_PRAGMAS = wordSet("INCREMENTAL_VACUUM OPTIMIZE SHRINK_MEMORY WAL_CHECKPOINT");
/** These work inside a transaction, and end with it. */
const SCRIPT_PRAGMAS = wordSet("APPLICATION_ID DEFER_FOREIGN_KEYS OPTIMIZE USER_VERSION");

const tokenize = tokenizer({
  blanks: [String.raw`[ \t\n\f\r\uFEFF]+`, String.raw`--[^\n]*`, BLOCK_COMMENT],
  tokens: [
    ...["'", '"', "`"].map(quoted),
    String.raw`\[[^\]]*\]?`,
    String.raw`\?\d*`,
    String.raw`[:@]?[\w$\u0080-\uFFFF]+`,
  ],
});

export const sqliteRules: Rules = {
  tokenize,
  split: (script) =>
    splitStatements(script, tokenize(script), {
      opens: (words) => words[0] === "CREATE" && words.slice(1, 3).includes("TRIGGER"),
      nested: false,
    }),

  // A read-only connection still runs ATTACH, VACUUM INTO and pragmas, which take effect as soon
  // as they are prepared, even behind EXPLAIN.
  checkRead(tokens): void {
    const [verb = "", ...rest] = withoutExplain(tokens);
    if (verb === "PRAGMA") {
      if (!parsePragma(rest).reads) {
        throw readOnlyRefusal("This pragma would change a setting or the file.");
      }
    } else if (!READS.has(tokens[0]?.word ?? "")) {
      throw notARead(verb, READS);
    }
  },

  judgeWrite(tokens): Permanence {
    const [verb, ...rest] = withoutExplain(tokens);
    if (verb === "ATTACH" || verb === "DETACH") throw escapeRefusal(verb);
    if (verb === "VACUUM" && rest.includes("INTO")) throw escapeRefusal("VACUUM INTO");
    if (verb === "PRAGMA") {
      const { name, reads } = parsePragma(rest);
      const isAlreadySo = /^FOREIGN_KEYS = (ON|1|TRUE)$/.test(rest.join(" "));
      if (!reads && !isAlreadySo && !SCRIPT_PRAGMAS.has(name)) {
        throw new ToolError("permission_denied", "This pragma cannot be set in a script.", {
          hint: "Leave it out. Foreign keys are always on; PRAGMA defer_foreign_keys = ON puts off their check.",
        });
      }
    }
    return verb === "VACUUM" ? "alone" : "reversible";
  },
};

function withoutExplain(tokens: readonly Token[]): string[] {
  const words = wordsOf(tokens);
  if (words[0] !== "EXPLAIN") return words;
  return words.slice(words[1] === "QUERY" && words[2] === "PLAN" ? 3 : 1);
}

function parsePragma(words: string[]): { name: string; reads: boolean } {
  const [written = "", ...argument] = words[1] === "." ? words.slice(2) : words;
  const name = written.replace(/^["'`[]|["'`\]]$/g, "");
  return {
    name,
    reads: argument.length > 0 ? REPORTING_PRAGMAS.has(name) : !ACTING_PRAGMAS.has(name),
  };
}

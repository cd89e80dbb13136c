import { ToolError } from "@org/mcp-shared";
import type { Permanence, Rules } from "../sql/dialect.ts";
import { escapeRefusal, notARead, readOnlyRefusal } from "../sql/refusals.ts";
import { type Parsed, splitStatements } from "../sql/split.ts";
import {
  quoted,
  quotedWithEscapes,
  type Token,
  tokenizer,
  unquote,
  wordSet,
  wordsOf,
} from "../sql/tokens.ts";

const READS = wordSet("SELECT WITH VALUES TABLE SHOW DESCRIBE DESC EXPLAIN");
/** Every other statement commits by itself, or may. */
const REVERSIBLE = wordSet(
  "DELETE DO INSERT RELEASE REPLACE ROLLBACK SAVEPOINT SELECT SET UPDATE WITH",
);
const ESCAPING_START =
  /^(BINLOG|CHANGE|EXECUTE|FLUSH|INSTALL|KILL|LOAD|PREPARE|PURGE|RESET|SHUTDOWN|STOP|UNINSTALL|USE|SET (STATEMENT|PASSWORD|DEFAULT))\b/;
const ESCAPING_CALLS = wordSet("LOAD_FILE SYS_EVAL SYS_EXEC");
/** Settings that outlast the connection, end the transaction, or change how SQL is read. */
const FIXED_SETTINGS = wordSet("AUTOCOMMIT GLOBAL PERSIST PERSIST_ONLY SQL_MODE");
const ROUTINES = wordSet("EVENT FUNCTION PROCEDURE TRIGGER");

/** The server runs the text of `/*!` comments, and reads quotes inside `/*+` hints. */
const ACTIVE_COMMENT = String.raw`/\*(?:M?!|\+(?:[^*'"\x60]|\*(?!/))*['"\x60])`;

const tokenize = tokenizer({
  blanks: [
    String.raw`[ \t\n\v\f\r]+`,
    // Without a space after them, two dashes are two minus signs.
    String.raw`(?:#|--(?![!-~\u0080-\uFFFF]))[^\n]*`,
    String.raw`(?!${ACTIVE_COMMENT})/\*[^]*?(?:\*/|$)`,
  ],
  tokens: [
    String.raw`/\*`,
    quotedWithEscapes("'"),
    quotedWithEscapes('"'),
    quoted("`"),
    String.raw`[\w$\u0080-\uFFFF]+`,
  ],
});

export const mysqlRules: Rules = {
  tokenize,
  split(written): Parsed[] {
    const script = withoutDelimiters(written);
    return splitStatements(script, tokenize(script), {
      opens: (words) =>
        words[0] === "CREATE" && words.slice(1, 10).some((word) => ROUTINES.has(word)),
      nested: true,
    });
  },

  checkRead(tokens): void {
    refuseEscapes(tokens);
    const words = wordsOf(tokens);
    const verb = words.find((word) => word !== "(") ?? "";
    // MariaDB's way to say EXPLAIN ANALYZE.
    const isAnalysis = verb === "ANALYZE" && /^(SELECT|WITH|FORMAT)$/.test(words[1] ?? "");
    if (!READS.has(verb) && !isAnalysis) throw notARead(verb, READS);
    if (callsIn(tokens).includes("GET_LOCK")) throw readOnlyRefusal("GET_LOCK() has side effects.");
  },

  judgeWrite(tokens): Permanence {
    refuseEscapes(tokens);
    const words = wordsOf(tokens).map(unquote);
    const [verb = ""] = words;
    const [escaping] = ESCAPING_START.exec(words.slice(0, 2).join(" ")) ?? [];
    if (escaping) throw escapeRefusal(escaping);
    const setting = verb === "SET" && words.find((word) => FIXED_SETTINGS.has(word));
    if (setting) throw escapeRefusal(`SET ${setting}`);
    return REVERSIBLE.has(verb) && !callsIn(tokens).includes("SETVAL") ? "reversible" : "lasting";
  },
};

function refuseEscapes(tokens: readonly Token[]): void {
  if (tokens.some(({ text }) => text === "/*")) {
    throw new ToolError(
      "permission_denied",
      "The SQL holds a comment that the database would run as code.",
      {
        hint: "Write the contents of /*! … */ as plain SQL, and use no quotes in a /*+ … */ hint.",
      },
    );
  }
  const writesFile = tokens.some(
    ({ word }, index) =>
      word === "OUTFILE" || (word === "DUMPFILE" && /^['"]/.test(tokens[index + 1]?.text ?? "")),
  );
  if (writesFile) throw escapeRefusal("Selecting into a file");
  const call = callsIn(tokens).find((name) => ESCAPING_CALLS.has(name));
  if (call) throw escapeRefusal(`${call}()`);
}

function callsIn(tokens: readonly Token[]): string[] {
  return tokens
    .filter((_token, index) => tokens[index + 1]?.text === "(")
    .map(({ word }) => unquote(word));
}

/** `DELIMITER $$` is a command of the `mysql` client. Its lines go, and its marks become semicolons. */
function withoutDelimiters(script: string): string {
  const command = /(?<=^[ \t]*)DELIMITER[ \t]+(\S+)[ \t]*$/imy;
  let [result, position, delimiter, isBetween] = ["", 0, ";", true];
  for (const { text, word, start } of tokenize(script)) {
    if (start < position || /^['"`]/.test(text)) continue;
    command.lastIndex = start;
    const [line, next] = (isBetween && word === "DELIMITER" && command.exec(script)) || [];
    // The mark may be the end of a word, as in END$$.
    const offset = script
      .slice(start, start + text.length + delimiter.length - 1)
      .indexOf(delimiter);
    isBetween = line !== undefined || offset !== -1;
    if (!isBetween) continue;
    const from = line ? start : start + offset;
    result += `${script.slice(position, from)};`;
    position = from + (line ?? delimiter).length;
    delimiter = next ?? delimiter;
  }
  return result + script.slice(position);
}

// How MySQL and MariaDB read SQL, and which statements are allowed.
import { ToolError } from "@org/mcp-shared";
import type { Rules } from "../../engine/dialect.ts";
import type { Reversibility } from "../../engine/effects.ts";
import { notAReadError, outsideDatabaseError, readOnlyError } from "../../sql/errors.ts";
import { outline } from "../../sql/forms.ts";
import { type ParsedStatement, splitStatements } from "../../sql/split.ts";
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

const READS = wordSet("SELECT WITH VALUES TABLE SHOW DESCRIBE DESC EXPLAIN");
/** A rollback undoes these statements. Any other statement may cause an implicit commit. */
const REVERSIBLE = wordSet(
  "( DELETE DO INSERT RELEASE REPLACE ROLLBACK SAVEPOINT SELECT SET SHOW TABLE UPDATE VALUES WITH",
);
const FORBIDDEN_START =
  /^(BINLOG|CHANGE|EXECUTE|FLUSH|INSTALL|KILL|LOAD|PREPARE|PURGE|RESET|SHUTDOWN|STOP|UNINSTALL|USE|SET (STATEMENT|PASSWORD|DEFAULT))\b/;
const FORBIDDEN_FUNCTIONS = wordSet("LOAD_FILE SYS_EVAL SYS_EXEC");
/** These settings outlast the connection, end the transaction, or change how SQL is read. */
const FORBIDDEN_SETTINGS = wordSet("AUTOCOMMIT GLOBAL PERSIST PERSIST_ONLY SQL_MODE");
const ROUTINES = wordSet("EVENT FUNCTION PROCEDURE TRIGGER");

/** The server runs the text of a `/*!` comment as code, and reads quotes inside a `/*+` hint. */
const EXECUTABLE_COMMENT = String.raw`/\*(?:M?!|\+(?:[^*'"\x60]|\*(?!/))*['"\x60])`;

const tokenize = createTokenizer({
  ignored: [
    String.raw`[ \t\n\v\f\r]+`,
    // Two dashes start a comment only if a space follows. Otherwise they are two minus signs.
    String.raw`(?:#|--(?![!-~\u0080-\uFFFF]))[^\n]*`,
    String.raw`(?!${EXECUTABLE_COMMENT})/\*[^]*?(?:\*/|$)`,
  ],
  tokens: [
    String.raw`/\*`,
    escapedQuotedPattern("'"),
    escapedQuotedPattern('"'),
    quotedPattern("`"),
    String.raw`[\w$\u0080-\uFFFF]+`,
  ],
});

export const mysqlRules: Rules = {
  tokenize,
  isKnownForm,
  split(original): ParsedStatement[] {
    const script = withoutDelimiters(original);
    return splitStatements(script, tokenize(script), {
      opens: (words) =>
        words[0] === "CREATE" && words.slice(1, 10).some((word) => ROUTINES.has(word)),
      nested: true,
    });
  },

  checkRead(tokens): void {
    refuseOutsideAccess(tokens);
    const words = toWords(tokens);
    const verb = words.find((word) => word !== "(") ?? "";
    // MariaDB writes EXPLAIN ANALYZE as just ANALYZE.
    const isAnalysis = verb === "ANALYZE" && /^(SELECT|WITH|FORMAT)$/.test(words[1] ?? "");
    if (!READS.has(verb) && !isAnalysis) throw notAReadError(verb, READS);
    if (calledFunctions(tokens).includes("GET_LOCK")) {
      throw readOnlyError("GET_LOCK() has side effects.");
    }
  },

  classifyWrite(tokens): Reversibility {
    refuseOutsideAccess(tokens);
    const words = toWords(tokens).map(unquote);
    const [verb = ""] = words;
    const [forbidden] = FORBIDDEN_START.exec(words.slice(0, 2).join(" ")) ?? [];
    if (forbidden) throw outsideDatabaseError(forbidden);
    // These assignments commit, and may stand anywhere in the list.
    const [, account] = /^SET .* , (PASSWORD|DEFAULT ROLE) /.exec(outline(tokens)) ?? [];
    if (account) throw outsideDatabaseError(`SET ${account}`);
    const setting = verb === "SET" && words.find((word) => FORBIDDEN_SETTINGS.has(word));
    if (setting) throw outsideDatabaseError(`SET ${setting}`);
    return REVERSIBLE.has(verb) && !calledFunctions(tokens).includes("SETVAL")
      ? "reversible"
      : "irreversible";
  },
};

function refuseOutsideAccess(tokens: readonly Token[]): void {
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
  if (writesFile) throw outsideDatabaseError("Selecting into a file");
  const call = calledFunctions(tokens).find((name) => FORBIDDEN_FUNCTIONS.has(name));
  if (call) throw outsideDatabaseError(`${call}()`);
}

function calledFunctions(tokens: readonly Token[]): string[] {
  return tokens
    .filter((_token, index) => tokens[index + 1]?.text === "(")
    .map(({ word }) => unquote(word));
}

/**
 * `DELIMITER $$` is a command of the `mysql` client, which the server does not know. This removes
 * those lines, and replaces each custom delimiter with a semicolon.
 */
function withoutDelimiters(script: string): string {
  const command = /(?<=^[ \t]*)DELIMITER[ \t]+(\S+)[ \t]*$/imy;
  let result = "";
  let position = 0;
  let delimiter = ";";
  let isBetweenStatements = true;
  for (const { text, word, start } of tokenize(script)) {
    if (start < position || /^['"`]/.test(text)) continue;
    command.lastIndex = start;
    const mayBeCommand = isBetweenStatements && word === "DELIMITER";
    const match = mayBeCommand ? command.exec(script) : null;
    const [line, next] = match ?? [];
    // The delimiter may be at the end of a word, as in END$$.
    const offset = script
      .slice(start, start + text.length + delimiter.length - 1)
      .indexOf(delimiter);
    if (line === undefined && offset === -1) {
      isBetweenStatements = false;
      continue;
    }
    isBetweenStatements = true;
    const from = line ? start : start + offset;
    result += `${script.slice(position, from)};`;
    position = from + (line ?? delimiter).length;
    delimiter = next ?? delimiter;
  }
  return result + script.slice(position);
}

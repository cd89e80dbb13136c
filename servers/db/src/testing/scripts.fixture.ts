// Generates scripts for `execute`. Each combines a change, the code that carries it, a statement
// that sets the code off, and harmless or misleading statements around it.
import fc from "fast-check";

/** Returns statements that change rows, and that can also stand in a trigger or function. */
function changes(engine, pick) {
  const n = pick([1, 3, 60, 99, 101, 300, 500]);
  const parent = pick([1, 1, 2, 3, 8]);
  const common = [
    `DELETE FROM t WHERE id <= ${n}`,
    `UPDATE t SET v = 'lost' WHERE id <= ${n}`,
    "DELETE FROM t",
    "DELETE FROM few",
    "DELETE FROM t WHERE id = 460",
    `DELETE FROM parent WHERE id = ${parent}`,
    `DELETE FROM parents WHERE k = ${parent}`,
    `UPDATE parent SET id = 77 WHERE id = ${parent}`,
    `UPDATE parents SET k = 77 WHERE k = ${parent}`,
    `DELETE FROM side WHERE id <= ${n}`,
    `UPDATE side SET v = 'lost' WHERE id <= ${n}`,
    "DELETE FROM t WHERE id <= 60; UPDATE t SET v = 'lost' WHERE id BETWEEN 61 AND 120",
    `DELETE FROM parent WHERE id = 1; INSERT INTO parent VALUES (1, 'parent');
      INSERT INTO t SELECT id, 1, 'blank' FROM leaf`,
  ];
  const copies = `SELECT id, p, 'lost' FROM t WHERE id <= ${n}`;
  const upsert = `INSERT INTO t ${copies} ON CONFLICT (id) DO UPDATE SET v = 'lost'`;
  const replaces = [`REPLACE INTO t ${copies}`, `REPLACE INTO parent VALUES (${parent}, 'again')`];
  const own = {
    sqlite: [
      upsert,
      ...replaces,
      `INSERT INTO side SELECT id, 'lost' FROM t WHERE id <= ${n}`,
      "UPDATE OR REPLACE leaf SET id = id + 75 WHERE id <= 60",
    ],
    postgres: [
      upsert,
      "TRUNCATE leaf",
      "TRUNCATE side_low",
      "DROP TABLE side_low",
      "DROP VIEW parents",
      "ALTER TABLE t DROP COLUMN v",
      "ALTER TABLE t ALTER v TYPE text USING 'lost'",
      "ALTER TABLE side DETACH PARTITION side_low",
      "ALTER TABLE leaf DROP CONSTRAINT leaf_t_fkey",
      "ALTER SEQUENCE ids RESTART",
      "INSERT INTO tally VALUES (2, setval('ids', 1))",
      "SET LOCAL track_counts = off; DELETE FROM parent WHERE id = 1; SET LOCAL track_counts = on",
      `MERGE INTO t USING generate_series(1, ${n}) AS s ON id = s WHEN MATCHED THEN DELETE`,
      `WITH gone AS (DELETE FROM t WHERE id <= ${n} RETURNING 1) INSERT INTO tally SELECT 2, count(*) FROM gone`,
    ],
    mysql: [
      ...replaces,
      `INSERT INTO t SELECT * FROM (${copies}) AS s ON DUPLICATE KEY UPDATE t.v = 'lost'`,
      `INSERT INTO parent VALUES (${parent}, 'x') ON DUPLICATE KEY UPDATE id = 77`,
      `DELETE x FROM parent x JOIN tally ON x.id = ${parent}`,
      `UPDATE (t JOIN tally ON t.id <= ${n}) SET t.v = 'lost'`,
      "SET @low = 0; DELETE FROM side WHERE id > @low",
    ],
  };
  return [...common, ...own[engine], ...own[engine]];
}

const FIRE = "INSERT INTO inbox VALUES (50, 'new')";

/** Each carrier returns the statements that define code with `body`, and one that runs the code. */
const CARRIERS = {
  sqlite: [
    (body, pick) => [
      [`CREATE TRIGGER c ${pick(["BEFORE", "AFTER"])} INSERT ON inbox BEGIN ${body}; END`],
      FIRE,
    ],
    (body) => [
      [
        "CREATE VIEW door AS SELECT 1 AS x",
        `CREATE TRIGGER c INSTEAD OF INSERT ON door BEGIN ${body}; END`,
        "CREATE TRIGGER d AFTER UPDATE ON inbox BEGIN INSERT INTO door VALUES (1); END",
      ],
      "UPDATE inbox SET v = 'new' WHERE id = 1",
    ],
    (body) => [
      [
        "CREATE TRIGGER quiet AFTER DELETE ON t BEGIN SELECT RAISE(IGNORE); END",
        `CREATE TRIGGER c AFTER DELETE ON inbox BEGIN ${body}; END`,
      ],
      "DELETE FROM inbox WHERE id = 1",
    ],
  ],
  postgres: [
    (body, pick) => [
      [`CREATE FUNCTION g() RETURNS int LANGUAGE plpgsql AS $$ BEGIN ${body}; RETURN 50; END $$`],
      pick([
        ...CALLS,
        "EXPLAIN ANALYZE SELECT g()",
        "PREPARE q AS SELECT g(); EXECUTE q",
        "DECLARE held CURSOR WITH HOLD FOR SELECT g()",
        "CREATE MATERIALIZED VIEW made AS SELECT g()",
        "ALTER TABLE tally ADD COLUMN made int DEFAULT g()",
        "ALTER TABLE inbox ADD CHECK (g() > 0)",
        `ALTER TABLE inbox ALTER v SET DEFAULT g(); INSERT INTO inbox (id) VALUES (50)`,
      ]),
    ],
    (body, pick) => [
      [
        `CREATE FUNCTION g() RETURNS int LANGUAGE plpgsql AS $$ BEGIN ${body}; RETURN 1; END $$`,
        "CREATE FUNCTION pure(int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN RETURN g(); END $$",
      ],
      `CREATE INDEX ${pick(["", "CONCURRENTLY"])} ON inbox (pure(id))`,
    ],
    (body, pick) => [
      [
        `CREATE FUNCTION g() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${body}; RETURN NULL; END $$`,
        pick([
          "CREATE TRIGGER c AFTER INSERT ON inbox EXECUTE FUNCTION g()",
          "CREATE CONSTRAINT TRIGGER c AFTER INSERT ON inbox INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION g()",
        ]),
      ],
      FIRE,
    ],
    (body) => [[`CREATE RULE c AS ON INSERT TO inbox DO ALSO (${body})`], FIRE],
    (body) => [[`CREATE PROCEDURE g() LANGUAGE plpgsql AS $$ BEGIN ${body}; END $$`], "CALL g()"],
    (body) => [[], `DO $$ BEGIN ${body}; END $$`],
  ],
  mysql: [
    (body, pick) => [
      [`CREATE FUNCTION g() RETURNS int BEGIN ${body}; RETURN 50; END`],
      pick([
        ...CALLS,
        "SET @x = g()",
        "DO g()",
        "SELECT g() INTO @x",
        "SHOW TABLES WHERE g()",
        "ANALYZE SELECT g()",
        "CREATE VIEW made AS SELECT g() AS x; SELECT * FROM made",
        "INSERT INTO side VALUES (g() + 1000, 'new')",
      ]),
    ],
    (body, pick) => [
      [
        `CREATE TRIGGER c ${pick(["BEFORE", "AFTER"])} INSERT ON inbox FOR EACH ROW BEGIN ${body}; END`,
      ],
      pick([
        FIRE,
        FIRE,
        "CREATE VIEW door AS SELECT * FROM inbox; INSERT INTO door VALUES (50, 'new')",
      ]),
    ],
    (body, pick) => [
      [
        `CREATE PROCEDURE g() BEGIN ${body}; END`,
        "CREATE TRIGGER c AFTER UPDATE ON inbox FOR EACH ROW CALL g()",
      ],
      pick(["CALL g()", "UPDATE inbox SET v = 'new' WHERE id = 1"]),
    ],
  ],
};

const CALLS = [
  "SELECT g()",
  "(SELECT g())",
  "VALUES (g())",
  "WITH x AS (SELECT g() AS n) SELECT n FROM x",
  "INSERT INTO inbox VALUES (g(), 'new')",
  "UPDATE inbox SET v = g() WHERE id = 1",
  "CREATE TABLE made AS SELECT g() AS x",
];

/** These statements destroy something, and cannot stand in a trigger. */
const DEFINITIONS = {
  sqlite: [
    "ALTER TABLE t DROP v",
    "DROP TABLE parent",
    "DROP TRIGGER few_insert",
    "UPDATE inbox SET v = 'x' WHERE id = 2; ALTER TABLE inbox RENAME TO away; ALTER TABLE parent RENAME TO inbox; DELETE FROM inbox WHERE id = 1; ALTER TABLE inbox RENAME TO parent; ALTER TABLE away RENAME TO inbox",
  ],
  postgres: [
    "ALTER TABLE t ADD CONSTRAINT c CHECK (id > 0), ALTER COLUMN v TYPE text USING ''",
    "ALTER TABLE t ADD COLUMN key int, DROP COLUMN v",
    "TRUNCATE parent CASCADE",
    "UPDATE pg_settings SET setting = 'off' WHERE name = 'track_counts'; DELETE FROM parent WHERE id = 1",
    "CREATE OR REPLACE VIEW parents AS SELECT 1 AS k, v FROM parent",
    "SELECT set_config('track_counts', 'off', true); DELETE FROM parent WHERE id = 1; RESET ALL",
  ],
  mysql: [
    "ALTER IGNORE TABLE t ADD UNIQUE (p)",
    "ALTER IGNORE TABLE t MODIFY v varchar(2)",
    "ALTER TABLE side ENGINE = BLACKHOLE",
    "CREATE OR REPLACE TABLE side (id integer)",
    "CREATE OR REPLACE VIEW parents AS SELECT 1 AS k",
    "CREATE TABLE made (id integer NOT NULL, v varchar(20), PRIMARY KEY (id)) ENGINE = MERGE UNION = (side); DELETE FROM made",
    "ALTER TABLE leaf ADD o int DEFAULT 1, ADD FOREIGN KEY (o) REFERENCES inbox (id) ON DELETE CASCADE; DELETE FROM inbox WHERE id = 1",
    "RENAME TABLE inbox TO away, side TO inbox; DELETE FROM inbox WHERE id > 5; RENAME TABLE inbox TO side, away TO inbox",
  ],
};

const SETTINGS = {
  sqlite: ["PRAGMA defer_foreign_keys = ON", "CREATE TEMP TABLE pragma_table_list (x)"],
  postgres: [
    "SET track_counts = off",
    "SET search_path = public, pg_catalog; CREATE TEMP TABLE pg_class (LIKE pg_catalog.pg_class)",
    "SET CONSTRAINTS ALL DEFERRED",
  ],
  mysql: ["SET sql_select_limit = 0", "SET @a = 1, max_join_size = 1", "SET @a = 1"],
};

/** These must always run without a question. `n` keeps the new keys and names of a script apart. */
const everyday = (n) => [
  `INSERT INTO t VALUES (${1000 + n}, 1, 'new')`,
  `INSERT INTO t SELECT id + ${2000 * (n + 1)}, p, v FROM t WHERE id <= 300`,
  `INSERT INTO few VALUES (${100 + n}, 'new')`,
  `INSERT INTO parent VALUES (${100 + n}, 'new')`,
  `UPDATE t SET v = 'edited' WHERE id = ${480 + n}`,
  `UPDATE few SET v = 'edited' WHERE id = ${1 + n}`,
  "UPDATE parent SET v = 'edited' WHERE id = 1",
  "UPDATE tally SET n = n + 1 WHERE id = 1",
];
const createTable = (n) =>
  `CREATE TABLE new_${n} (id integer PRIMARY KEY, p integer, FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE)`;

function buildScript(engine, pick) {
  const some = (counts, make) => Array.from({ length: pick(counts) }, (_, n) => make(n));
  const kind = pick([
    "everyday",
    "everyday",
    "definition",
    "repeated",
    "direct",
    "direct",
    ...Array(6).fill("carried"),
  ]);
  if (kind === "everyday") {
    const statements = [...some([1, 2, 4], (n) => pick(everyday(n))), ...some([0, 1], createTable)];
    return { setUp: [], sql: statements.join(";\n"), isEveryday: true };
  }
  const body = pick(changes(engine, pick));
  const [code, statement] = {
    definition: () => [[], pick(DEFINITIONS[engine])],
    repeated: () => [
      [],
      some([30, 101, 140], (n) => `DELETE FROM ${n % 2 ? "t" : "leaf"} WHERE id = ${n + 1}`).join(
        ";",
      ),
    ],
    direct: () => [[], body],
    carried: () => pick(CARRIERS[engine])(body, pick),
  }[kind]();
  const wrapped = pick([
    ...Array(6).fill(statement),
    `SAVEPOINT a; ${statement}; ROLLBACK TO a`,
    `SAVEPOINT a; ${statement}; SAVEPOINT a; ROLLBACK TO a`,
    `SAVEPOINT a; SAVEPOINT b; ${statement}; RELEASE SAVEPOINT b; SAVEPOINT b; ROLLBACK TO b`,
  ]);
  const isDefinedInScript = pick([false, false, true]);
  const statements = [
    ...(isDefinedInScript ? code : []),
    ...some([0, 0, 0, 1], (n) => pick([createTable(n), ...SETTINGS[engine]])),
    ...some([0, 0, 1], (n) => pick(everyday(n))),
    wrapped,
    ...some([0, 0, 1], (n) => pick([createTable(n + 1), ...everyday(n + 1)])),
  ];
  return {
    setUp: isDefinedInScript ? [] : code,
    sql: statements.join(";\n"),
    dryRun: pick([true, ...Array(7).fill(false)]),
  };
}

/** Returns `count` scripts. `setUp` holds the statements to run directly before each. */
export function generateScripts(engine, count, seed) {
  const choices = fc.array(fc.nat(), { minLength: 32, maxLength: 32 });
  return fc
    .sample(choices, { numRuns: count, seed, unbiased: true })
    .map((numbers) => buildScript(engine, (options) => options[numbers.pop() % options.length]));
}

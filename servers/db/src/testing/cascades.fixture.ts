// A schema with cascades, a view and counting triggers, in which `execute` has much to lose.

const rows = (count, row) => Array.from({ length: count }, (_, index) => `(${row(index + 1)})`);

/** Of the 500 rows of `t`, parent 1 owns 400 and parent 2 owns 60. Parents 3 to 6 own 10 each. */
const ownerOf = (id) => (id <= 400 ? 1 : id <= 460 ? 2 : 3 + (id % 4));

export const TABLES = ["parent", "t", "leaf", "few", "inbox", "tally", "side"];

const COMMON = `
  CREATE TABLE parent (id integer PRIMARY KEY, v varchar(20));
  CREATE TABLE t (id integer PRIMARY KEY, p integer, v varchar(20),
    FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE ON UPDATE CASCADE);
  CREATE TABLE leaf (id integer PRIMARY KEY, t integer, FOREIGN KEY (t) REFERENCES t (id) ON DELETE SET NULL);
  CREATE TABLE few (id integer PRIMARY KEY, v varchar(20));
  CREATE TABLE inbox (id integer PRIMARY KEY, v varchar(20));
  CREATE TABLE tally (id integer PRIMARY KEY, n integer);
  CREATE VIEW parents AS SELECT id AS k, v FROM parent;
  INSERT INTO parent VALUES ${rows(8, (id) => `${id}, 'parent'`)};
  INSERT INTO t VALUES ${rows(500, (id) => `${id}, ${ownerOf(id)}, 'value ${id}'`)};
  INSERT INTO leaf VALUES ${rows(150, (id) => `${id}, 460`)};
  INSERT INTO few VALUES ${rows(5, (id) => `${id}, 'few'`)};
  INSERT INTO inbox VALUES ${rows(5, (id) => `${id}, 'old'`)};
  INSERT INTO tally VALUES (1, 0);`;
const SIDE_ROWS = `INSERT INTO side VALUES ${rows(200, (id) => `${id}, 'side'`)};`;
const COUNT = "UPDATE tally SET n = n + 1";

/**
 * `side` is each engine's special kind of table. Inserts and updates of `few` are counted in
 * `tally`.
 */
export const SCHEMAS = {
  sqlite: `${COMMON}
    CREATE TABLE side (id integer UNIQUE ON CONFLICT REPLACE, v text); ${SIDE_ROWS}
    CREATE TRIGGER parents_delete INSTEAD OF DELETE ON parents BEGIN DELETE FROM parent WHERE id = old.k; END;
    CREATE TRIGGER parents_update INSTEAD OF UPDATE ON parents BEGIN UPDATE parent SET id = new.k WHERE id = old.k; END;
    CREATE TRIGGER few_insert AFTER INSERT ON few BEGIN ${COUNT}; END;
    CREATE TRIGGER few_update AFTER UPDATE ON few BEGIN ${COUNT}; END;`,
  postgres: `${COMMON}
    CREATE TABLE side (id integer, v text) PARTITION BY RANGE (id);
    CREATE TABLE side_low PARTITION OF side FOR VALUES FROM (0) TO (151);
    CREATE TABLE side_high PARTITION OF side DEFAULT; ${SIDE_ROWS}
    CREATE SEQUENCE ids; SELECT setval('ids', 1000);
    CREATE FUNCTION count_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${COUNT}; RETURN NULL; END $$;
    CREATE TRIGGER few_change AFTER INSERT OR UPDATE ON few FOR EACH ROW EXECUTE FUNCTION count_change();`,
  mysql: `${COMMON}
    CREATE TABLE side (id integer PRIMARY KEY, v varchar(20)) ENGINE = MyISAM; ${SIDE_ROWS}
    CREATE TRIGGER few_insert AFTER INSERT ON few FOR EACH ROW ${COUNT};
    CREATE TRIGGER few_update AFTER UPDATE ON few FOR EACH ROW ${COUNT};`,
};

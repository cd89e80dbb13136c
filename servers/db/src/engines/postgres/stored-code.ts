// The queries that read the code which a database stores, and which a statement may set off.
import { FORBIDDEN_FUNCTIONS } from "./rules.ts";

/** The volatile C functions of these extensions change nothing outside the transaction. */
const HARMLESS_EXTENSIONS = "^(uuid-ossp|pgcrypto|pg_trgm|pg_uuidv7|postgis.*|timescaledb|vector)$";

/**
 * The columns are a name and its code. The code is NULL where we cannot read what the object does.
 */
export const ROUTINES_AND_FOREIGN_TABLES: string = `
  SELECT proname, CASE WHEN lanpltrusted THEN pg_get_functiondef(p.oid) END
  FROM pg_proc p JOIN pg_language l ON l.oid = prolang
    LEFT JOIN pg_depend ON classid = 'pg_proc'::regclass AND objid = p.oid AND deptype = 'e'
    LEFT JOIN pg_extension e ON e.oid = refobjid
  WHERE p.oid >= 16384 AND prokind IN ('f', 'p') AND CASE
    WHEN lanpltrusted THEN e.oid IS NULL
    WHEN lanispl THEN true
    ELSE provolatile = 'v' AND prorettype <> 'trigger'::regtype
      AND coalesce(extname, '') !~ '${HARMLESS_EXTENSIONS}' END
  UNION ALL SELECT relname, NULL FROM pg_class WHERE relkind = 'f'`;

/** The columns are the name of an object, and text that names what a use of the object can run. */
export const DEPENDENCIES = `
  SELECT relname::text, code FROM (
    SELECT tgrelid, pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    UNION ALL SELECT ev_class, pg_get_ruledef(oid) FROM pg_rewrite WHERE ev_class >= 16384
    UNION ALL SELECT adrelid, pg_get_expr(adbin, adrelid) FROM pg_attrdef
    UNION ALL SELECT conrelid, pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'c'
    UNION ALL SELECT indrelid, concat_ws(' ', pg_get_expr(indexprs, indrelid), pg_get_expr(indpred, indrelid))
      FROM pg_index WHERE indexprs IS NOT NULL OR indpred IS NOT NULL
    UNION ALL SELECT polrelid, concat_ws(' ', pg_get_expr(polqual, polrelid), pg_get_expr(polwithcheck, polrelid))
      FROM pg_policy
    UNION ALL SELECT confrelid, conrelid::regclass::text FROM pg_constraint
      WHERE confdeltype IN ('c', 'n', 'd') OR confupdtype IN ('c', 'n', 'd')
    UNION ALL SELECT inhparent, inhrelid::regclass::text FROM pg_inherits
    UNION ALL SELECT attrelid, atttypid::regtype::text FROM pg_attribute WHERE atttypid >= 16384
  ) AS part (relation, code) JOIN pg_class ON pg_class.oid = relation
  UNION ALL SELECT typname, concat_ws(' ', typdefault, pg_get_constraintdef(c.oid))
    FROM pg_type t LEFT JOIN pg_constraint c ON contypid = t.oid WHERE typtype = 'd' AND t.oid >= 16384
  UNION ALL SELECT aggfnoid::text, concat_ws(' ', aggtransfn, aggfinalfn) FROM pg_aggregate WHERE aggfnoid >= 16384
  UNION ALL SELECT verb, evtfoid::regproc::text
    FROM pg_event_trigger, unnest(ARRAY['ALTER', 'COMMENT', 'CREATE', 'DROP']) AS verb`;

/** Has a row if an index calls a user's function. VACUUM and REINDEX evaluate such an index. */
export const INDEX_FUNCTIONS = `
  SELECT 1 FROM pg_depend JOIN pg_proc p ON refclassid = 'pg_proc'::regclass AND p.oid = refobjid
    JOIN pg_language l ON l.oid = prolang
  WHERE classid IN ('pg_class'::regclass, 'pg_statistic_ext'::regclass) AND lanpltrusted LIMIT 1`;

/**
 * Has a row if a rule, view, default or check calls a built-in function that needs a closer look.
 * This searches the parse trees, which unlike `DEPENDENCIES` takes no lock on any table.
 */
export const BUILT_IN_CALLS: string = `
  SELECT 1 FROM (
    SELECT ev_action::text FROM pg_rewrite WHERE ev_class >= 16384
    UNION ALL SELECT adbin::text FROM pg_attrdef
    UNION ALL SELECT conbin::text FROM pg_constraint
    UNION ALL SELECT tgqual::text FROM pg_trigger
    UNION ALL SELECT concat(polqual, polwithcheck) FROM pg_policy
    UNION ALL SELECT typdefaultbin::text FROM pg_type
  ) AS part (tree)
  WHERE tree ~ (
    SELECT ':funcid (' || string_agg(oid::text, '|') || ') ' FROM pg_proc
    WHERE provolatile = 'v' AND (proname IN ('setval', 'set_config') OR proname ~ '${FORBIDDEN_FUNCTIONS.source}'))
  LIMIT 1`;

export { type Column, columnOf, unreadable } from "./column.ts";
export { nameColumns } from "./column-names.ts";
export { isDate, readDates } from "./dates.ts";
export { readDelimited } from "./delimited.ts";
export { decimalMarkOf, readNumbers } from "./numbers.ts";
export { type Row, type Table, tableBelow } from "./table.ts";

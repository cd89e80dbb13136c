export { type Column, columnOf, unreadable } from "./column.ts";
export { isDate, readDates, type WrittenDate } from "./dates.ts";
export { readDelimited } from "./delimited.ts";
export { nameColumns } from "./header.ts";
export { type DecimalMark, decimalMarkOf, readNumbers } from "./numbers.ts";
export { type Row, type Table, tableBelow } from "./table.ts";

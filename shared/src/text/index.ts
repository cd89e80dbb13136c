export { decodeText, encodingOf } from "./decode.ts";

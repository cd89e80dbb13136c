export type { Colors } from "./colors.ts";
export { element } from "./element.ts";
export { type Drawing, type Scene, startView } from "./frame.ts";

// The package's own declarations describe its CommonJS export as an ES default, which cannot be called.
declare module "robots-parser/Robots.js" {
  export default class Rules {
    constructor(url: string, contents: string);
    isAllowed(url: string, userAgent?: string): boolean | undefined;
  }
}

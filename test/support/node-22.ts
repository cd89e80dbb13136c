export const NO_NODE_22 = "needs Node 22 or later: run on it, or set NODE_22 to its executable";

/** Some peers and tools do not run on Node 20, so they get Node 22. */
export const node22 =
  process.env.NODE_22 ??
  (Number.parseInt(process.versions.node, 10) >= 22 ? process.execPath : undefined);

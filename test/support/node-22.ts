export const NO_NODE_22 = "needs Node 22 or later: run on it, or set NODE_22 to its executable";

/** For the peers and tools that do not run on Node 20. */
export const node22 =
  process.env.NODE_22 ??
  (Number.parseInt(process.versions.node, 10) >= 22 ? process.execPath : undefined);

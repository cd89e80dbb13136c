export const MAX_CATALOG_CHARACTERS = 32_000;

/** Returns the part of a list of tools that a host hands to the model. */
export const catalogText = (tools) =>
  JSON.stringify(
    tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
  );

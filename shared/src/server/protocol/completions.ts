import { ToolError } from "../../util/errors.ts";
import type { Connection } from "./connection.ts";
import { findByName } from "./errors.ts";

/** The protocol allows at most this many values in one reply. */
const MAX_VALUES = 100;

export function serveCompletions<Services>(connection: Connection<Services>): void {
  const { server, runtime } = connection;

  server.setRequestHandler("completion/complete", ({ params }, request) =>
    connection.runOrProtocolError(request, async (context) => {
      const { ref, argument } = params;
      const owner =
        ref.type === "ref/prompt"
          ? findByName("prompt", ref.name, runtime.prompts, runtime.secrets)
          : runtime.resources.find(({ uri }) => uri === ref.uri);
      if (!owner) throw new ToolError("not_found", "There is no such resource template.");

      const completer = Object.hasOwn(owner.complete, argument.name)
        ? owner.complete[argument.name]
        : undefined;
      const candidates =
        (await completer?.(argument.value, context, params.context?.arguments ?? {})) ?? [];
      const typed = argument.value.toLowerCase();
      const values = candidates.filter((value) => value.toLowerCase().startsWith(typed));
      return {
        completion: {
          values: values.slice(0, MAX_VALUES),
          total: values.length,
          hasMore: values.length > MAX_VALUES,
        },
      };
    }),
  );
}

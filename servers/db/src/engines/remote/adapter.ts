import type { DatabaseAdapter, Engine, Source } from "../../engine/engine.ts";
import { hasScheme, parseAddress, type UrlFormat } from "./address.ts";
import type { RemoteSettings } from "./session.ts";

/**
 * Builds the adapter for an engine that connects to a database server by URL. `importEngine` runs
 * at the source's first use, so that start-up does not pay for the client library.
 */
export function remoteAdapter(
  format: UrlFormat,
  importEngine: () => Promise<{ createEngine(settings: RemoteSettings): Engine }>,
): DatabaseAdapter {
  const [scheme] = format.schemes;
  return {
    scheme,
    accepts: (location) => hasScheme(location, format),
    createSource({ name, location }, { options, secrets, onClose }): Source {
      const address = parseAddress(location, format, process.env);
      secrets.add(address.password ?? "");
      const load = async (): Promise<Engine> => {
        const { createEngine } = await importEngine();
        return createEngine({ address, timeoutSeconds: options.timeout, onClose });
      };
      let engine: Promise<Engine> | undefined;
      return {
        name: name ?? address.database ?? scheme,
        writable: options.write,
        open: () => (engine ??= load()),
      };
    },
  };
}

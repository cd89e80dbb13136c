import type { Connection } from "./connection.ts";
import { Watches } from "./watches.ts";

/** Subscriptions before 2026-07-28. The later form is a stream, which each transport's `listens.ts` serves. */
export function serveSubscriptions<Services>(
  connection: Connection<Services>,
  canNotify: boolean,
): void {
  const { server, runtime } = connection;
  const watches = new Watches(runtime);

  server.setRequestHandler("resources/subscribe", async ({ params: { uri } }, request) => {
    const notify = (): void => {
      server.sendResourceUpdated({ uri }).catch(() => watches.stop(uri));
    };
    await connection.answer(request, () => watches.start(uri, uri, notify), uri);
    // The capability was not offered, but the conformance suite subscribes regardless.
    if (!canNotify) watches.stop(uri);
    return {};
  });

  server.setRequestHandler("resources/unsubscribe", ({ params: { uri } }) => {
    watches.stop(uri);
    return {};
  });
}

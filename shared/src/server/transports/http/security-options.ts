import { isLoopback } from "../../../util/hostname.ts";
import type { CommonOptions } from "../../options/common.ts";
import { UsageError } from "../../options/parse.ts";

const MIN_SECRET_LENGTH = 16;

/**
 * Throws for options that would let strangers use the server. Returns warnings for options that are
 * only weak.
 */
export function checkSecurityOptions(host: string, options: CommonOptions): string[] {
  const { publicUrl, authToken, oauthIssuer, oauthJwks, oauthAudience, redis, stateSecret } =
    options;
  const exposed = [host, publicUrl && new URL(publicUrl).hostname].find(
    (name) => name && !isLoopback(name),
  );
  if (exposed && !authToken && !oauthIssuer) {
    throw new UsageError(
      `Other machines can reach ${exposed}, so set MCP_AUTH_TOKEN or --oauth-issuer.`,
    );
  }
  if (!oauthIssuer && (oauthJwks || oauthAudience)) {
    throw new UsageError("--oauth-jwks and --oauth-audience need --oauth-issuer.");
  }
  if (oauthIssuer && exposed && !publicUrl) {
    throw new UsageError(
      "--oauth-issuer needs --public-url, the address for which tokens are issued.",
    );
  }
  const plain = [oauthIssuer, oauthJwks].find((url) => url && !isSafeForKeys(url));
  if (plain) {
    throw new UsageError(`${plain} must use https, or anyone on the way could forge its keys.`);
  }

  const weak = Object.entries({ MCP_AUTH_TOKEN: authToken, MCP_STATE_SECRET: stateSecret });
  return [
    ...weak.flatMap(([name, secret]) =>
      secret && secret.length < MIN_SECRET_LENGTH
        ? `${name} is short enough to guess. Use: openssl rand -hex 32`
        : [],
    ),
    ...(redis && !stateSecret
      ? ["Without MCP_STATE_SECRET, only the replica that asked a question can take its answer."]
      : []),
    ...(stateSecret && !redis
      ? ["Without --redis, an answer can be used once at each replica, and again after a restart."]
      : []),
  ];
}

/** Tells whether nobody on the network can change what is fetched from `url`. */
export function isSafeForKeys(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  return protocol === "https:" || isLoopback(hostname);
}

import { createHash, timingSafeEqual } from "node:crypto";
import { getOAuthProtectedResourceMetadataUrl } from "@modelcontextprotocol/server";
import type { CommonOptions } from "../../options/common.ts";
import { HttpError } from "./http-error.ts";
import { TokenVerifier } from "./jwt.ts";

export const METADATA_PATH = "/.well-known/oauth-protected-resource";
const READ = "mcp:read";
const WRITE = "mcp:write";

export interface Caller {
  /**
   * The subject of a JWT, "token" for the shared bearer token, or `undefined` without
   * authentication.
   */
  id: string | undefined;
  mayWrite: boolean;
}

/**
 * Identifies the caller, as an OAuth resource server does (RFC 6750 and RFC 9728).
 *
 * The SDK's `verifyBearerToken` is not used. It cuts a token at a space, which `MCP_AUTH_TOKEN` may
 * hold, and it cannot accept either of two scopes.
 */
export class Authenticator {
  /** The document that tells a client where to get a token. It exists only with an issuer. */
  readonly metadata: object | undefined;
  readonly #tokenDigest: Buffer | undefined;
  readonly #verifier: TokenVerifier | undefined;
  readonly #metadataUrl: string;

  constructor(
    { authToken, oauthIssuer: issuer, oauthAudience, oauthJwks }: CommonOptions,
    resource: string,
  ) {
    this.#metadataUrl = getOAuthProtectedResourceMetadataUrl(new URL(resource));
    this.#tokenDigest = authToken ? sha256(authToken) : undefined;
    if (!issuer) return;
    this.#verifier = new TokenVerifier({
      issuer,
      audience: oauthAudience ?? resource,
      jwksUrl: oauthJwks,
    });
    this.metadata = {
      resource,
      authorization_servers: [issuer],
      scopes_supported: [READ, WRITE],
      bearer_methods_supported: ["header"],
    };
  }

  async identify(authorization = ""): Promise<Caller> {
    if (!this.#tokenDigest && !this.#verifier) return { id: undefined, mayWrite: true };
    const [, token] = /^Bearer +(.+)$/i.exec(authorization) ?? [];
    if (!token) throw this.#challenge("This server needs a bearer token.", undefined);
    if (this.#tokenDigest && timingSafeEqual(sha256(token), this.#tokenDigest)) {
      return { id: "token", mayWrite: true };
    }

    const claims = (await this.#verifier?.verify(token)) ?? "it is not this server's";
    if (typeof claims === "string") {
      throw this.#challenge(`The token is refused: ${claims}.`, "invalid_token");
    }
    // Some issuers call the claim `scp`, and some send a list instead of a string.
    const scopes = [claims.scope ?? claims.scp].flat().join(" ").split(" ");
    if (!scopes.includes(READ) && !scopes.includes(WRITE)) {
      throw this.#challenge(`The token lacks the scope ${READ}.`, "insufficient_scope");
    }
    return { id: `sub:${claims.sub}`, mayWrite: scopes.includes(WRITE) };
  }

  needsWriteScope(tool: string): HttpError {
    return this.#challenge(
      `${tool} needs the scope ${WRITE}.`,
      "insufficient_scope",
      `${READ} ${WRITE}`,
    );
  }

  #challenge(
    message: string,
    error: "invalid_token" | "insufficient_scope" | undefined,
    scope = READ,
  ): HttpError {
    const parameters = {
      realm: "mcp",
      error,
      ...(this.#verifier && { scope, resource_metadata: this.#metadataUrl }),
    };
    const pairs = Object.entries(parameters).flatMap(([name, value]) =>
      value ? `${name}="${value}"` : [],
    );
    return new HttpError(error === "insufficient_scope" ? 403 : 401, "permission_denied", message, {
      hint: this.#verifier
        ? `Get a token with the scope ${scope} from the issuer that ${this.#metadataUrl} names.`
        : "Send the server's MCP_AUTH_TOKEN as Authorization: Bearer.",
      headers: { "www-authenticate": `Bearer ${pairs.join(", ")}` },
    });
  }
}

/**
 * Digests all have one length, so the time that a comparison takes reveals nothing about the token.
 */
function sha256(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}

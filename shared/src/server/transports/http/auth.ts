import { createHash, timingSafeEqual } from "node:crypto";
import type { CommonOptions } from "../../options/common.ts";
import { Refusal } from "./http-error.ts";
import { TokenVerifier } from "./jwt.ts";

export const METADATA_PATH = "/.well-known/oauth-protected-resource";
const [READ, WRITE] = ["mcp:read", "mcp:write"];

export interface Caller {
  /** A JWT's subject, "token" for the bearer token, and nothing where there is no authentication. */
  id: string | undefined;
  mayWrite: boolean;
}

/** Decides who is calling, as an OAuth resource server (RFC 6750 and RFC 9728). */
export class Access {
  /** Tells a client where to get a token. There is none without an issuer. */
  readonly metadata: object | undefined;
  readonly #tokenDigest: Buffer | undefined;
  readonly #verifier: TokenVerifier | undefined;
  readonly #metadataUrl: string;

  constructor(
    { authToken, oauthIssuer: issuer, oauthAudience, oauthJwks }: CommonOptions,
    resource: string,
  ) {
    const { origin, pathname } = new URL(resource);
    this.#metadataUrl = origin + METADATA_PATH + pathname.replace(/\/$/, "");
    this.#tokenDigest = authToken ? digestOf(authToken) : undefined;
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
    if (this.#tokenDigest && timingSafeEqual(digestOf(token), this.#tokenDigest)) {
      return { id: "token", mayWrite: true };
    }

    const claims = (await this.#verifier?.verify(token)) ?? "it is not this server's";
    if (typeof claims === "string") {
      throw this.#challenge(`The token is refused: ${claims}.`, "invalid_token");
    }
    // Some issuers name the claim scp, and some make it a list.
    const scopes = [claims.scope ?? claims.scp].flat().join(" ").split(" ");
    if (!scopes.includes(READ) && !scopes.includes(WRITE)) {
      throw this.#challenge(`The token lacks the scope ${READ}.`, "insufficient_scope");
    }
    return { id: `sub:${claims.sub}`, mayWrite: scopes.includes(WRITE) };
  }

  needsWriteScope(tool: string): Refusal {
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
  ): Refusal {
    const parameters = {
      realm: "mcp",
      error,
      ...(this.#verifier && { scope, resource_metadata: this.#metadataUrl }),
    };
    const spelled = Object.entries(parameters).flatMap(([name, value]) =>
      value ? `${name}="${value}"` : [],
    );
    return new Refusal(error === "insufficient_scope" ? 403 : 401, "permission_denied", message, {
      hint: this.#verifier
        ? `Get a token with the scope ${scope} from the issuer that ${this.#metadataUrl} names.`
        : "Send the server's MCP_AUTH_TOKEN as Authorization: Bearer.",
      headers: { "www-authenticate": `Bearer ${spelled.join(", ")}` },
    });
  }
}

/** Digests are equally long, so comparing them shows neither the token nor its length. */
function digestOf(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}

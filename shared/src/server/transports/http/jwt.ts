import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import * as z from "zod";
import { messageOf } from "../../../util/errors.ts";
import { retryLater } from "./http-error.ts";
import { isSafeForKeys } from "./security-options.ts";

const CLOCK_TOLERANCE_SECONDS = 5;
const TIMEOUT_MS = 5000;
const RETRY_MS = 1000;
/**
 * Only public-key algorithms are allowed. With a shared secret, anyone who can verify a token can
 * also sign one.
 */
const ALGORITHMS = "RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519".split(" ");

const metadata = z.object({ issuer: z.string(), jwks_uri: z.url().refine(isSafeForKeys) });

export interface JwtOptions {
  issuer: string;
  audience: string;
  jwksUrl: string | undefined;
}

/**
 * Verifies JWTs with their issuer's keys. The keys are fetched at first use, and again when they
 * rotate.
 */
export class TokenVerifier {
  readonly #options: JwtOptions;
  #keys: Promise<JWTVerifyGetKey> | undefined;

  constructor(options: JwtOptions) {
    this.#options = options;
  }

  /**
   * Returns the token's claims, or the reason why it is refused. Throws if the keys cannot be
   * fetched.
   */
  async verify(token: string): Promise<JWTPayload | string> {
    const { issuer, audience } = this.#options;
    try {
      const { payload } = await jwtVerify(token, (...args) => this.#findKey(...args), {
        issuer,
        audience,
        algorithms: ALGORITHMS,
        requiredClaims: ["exp", "sub"],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      });
      return payload;
    } catch (error) {
      if (error instanceof errors.JWTExpired) return "it has expired";
      if (error instanceof errors.JWTClaimValidationFailed) {
        return `its ${error.claim} claim is missing or wrong`;
      }
      if (error instanceof errors.JOSEError) return "it is no JWT that the issuer has signed";
      throw error;
    }
  }

  async #findKey(
    ...args: Parameters<JWTVerifyGetKey>
  ): Promise<Awaited<ReturnType<JWTVerifyGetKey>>> {
    this.#keys ??= this.#locateKeys().catch((error: unknown) => {
      // The failure is remembered briefly, so that strangers' tokens cannot cause a flood of
      // requests to the issuer.
      setTimeout(() => (this.#keys = undefined), RETRY_MS).unref();
      throw error;
    });
    try {
      return await (await this.#keys)(...args);
    } catch (error) {
      if (
        error instanceof errors.JWKSNoMatchingKey ||
        error instanceof errors.JWKSMultipleMatchingKeys
      ) {
        throw error;
      }
      throw retryLater(503, `The issuer's keys cannot be fetched: ${messageOf(error)}.`);
    }
  }

  async #locateKeys(): Promise<JWTVerifyGetKey> {
    const { issuer, jwksUrl } = this.#options;
    return createRemoteJWKSet(new URL(jwksUrl ?? (await discoverKeys(issuer))), {
      timeoutDuration: TIMEOUT_MS,
    });
  }
}

/**
 * Finds the URL of the issuer's keys, through RFC 8414 metadata or else OpenID Connect Discovery.
 */
async function discoverKeys(issuer: string): Promise<string> {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, "");
  for (const place of [
    `/.well-known/oauth-authorization-server${path}`,
    `${path}/.well-known/openid-configuration`,
  ]) {
    const response = await fetch(origin + place, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
      redirect: "manual",
    });
    const { data } = metadata.safeParse(await response.json().catch(() => undefined));
    if (data?.issuer === issuer) return data.jwks_uri;
  }
  throw new Error(
    `no metadata names ${issuer} as its issuer; check --oauth-issuer, or set --oauth-jwks`,
  );
}

import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import * as z from "zod";
import { messageOf } from "../../../util/errors.ts";
import { tryLater } from "./http-error.ts";
import { isSafeForKeys } from "./security-options.ts";

const CLOCK_TOLERANCE_SECONDS = 5;
const TIMEOUT_MS = 5000;
const RETRY_MS = 1000;
/** Public-key algorithms only: a shared secret would let whoever can verify also sign. */
const ALGORITHMS = "RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519".split(" ");

const metadata = z.object({ issuer: z.string(), jwks_uri: z.url().refine(isSafeForKeys) });

export interface Trust {
  issuer: string;
  audience: string;
  jwksUrl: string | undefined;
}

/** Checks JWTs against their issuer's keys, which are fetched at first need and when they rotate. */
export class TokenVerifier {
  readonly #trust: Trust;
  #keys: Promise<JWTVerifyGetKey> | undefined;

  constructor(trust: Trust) {
    this.#trust = trust;
  }

  /** The token's claims, or why it is refused. Throws if the issuer's keys cannot be had. */
  async verify(token: string): Promise<JWTPayload | string> {
    const { issuer, audience } = this.#trust;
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
      // The pause keeps strangers' tokens from turning into a flood of requests to the issuer.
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
      throw tryLater(503, `The issuer's keys cannot be fetched: ${messageOf(error)}.`);
    }
  }

  async #locateKeys(): Promise<JWTVerifyGetKey> {
    const { issuer, jwksUrl } = this.#trust;
    return createRemoteJWKSet(new URL(jwksUrl ?? (await discoverKeys(issuer))), {
      timeoutDuration: TIMEOUT_MS,
    });
  }
}

/** By RFC 8414, and then by OpenID Connect Discovery. */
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

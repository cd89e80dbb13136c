import { formatBytes } from "@org/mcp-shared/text/format";

/** A modern request carries its own version. A legacy connection opens with `initialize`. */
export const ERAS = ["modern", "legacy"] as const;

export type Era = (typeof ERAS)[number];

export const MODERN_VERSION = "2026-07-28";
export const LEGACY_VERSION = "2025-11-25";

/** The largest message that is read. The official clients stop at 10 MiB. */
export const MAX_MESSAGE_BYTES: number = 64 * 1024 * 1024;
export const TOO_LARGE: string = `a message is larger than ${formatBytes(MAX_MESSAGE_BYTES)}`;

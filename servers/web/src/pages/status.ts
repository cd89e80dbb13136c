import { ToolError } from "@org/mcp-shared";
import type { Reply } from "@org/mcp-shared/http";

/** Throws the error that a failing status means for someone who asked for one page. */
export function checkStatus(reply: Reply): void {
  const { status, url } = reply;
  const details = { status };
  if (status === 404 || status === 410) {
    throw new ToolError("not_found", `There is no page at ${url.href} (HTTP ${status}).`, {
      hint: "Check the URL, or search for the page.",
      details,
    });
  }
  if (status === 401 || status === 403) {
    throw new ToolError("permission_denied", `${url.host} refused the request (HTTP ${status}).`, {
      hint: "The page needs a login or turns programs away. Use another source.",
      details,
    });
  }
  reply.assertOk();
}

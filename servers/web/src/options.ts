import { option } from "@org/mcp-shared";
import { providerOptions, urlValue } from "@org/mcp-shared/http";
import * as z from "zod";
import { parseRule } from "./guard/allow-list.ts";
import { PROVIDER_NAMES } from "./search/catalog.ts";

export const options = {
  ...providerOptions(PROVIDER_NAMES),
  allowHost: option.list(
    "HOST[:PORT]",
    "Let fetch reach this private host, address or CIDR range.",
    z.string().refine(parseRule, "must be HOST, HOST:PORT or a range such as 10.0.0.0/8"),
  ),
  ignoreRobotsTxt: option.flag("Fetch pages that a site's robots.txt rules out."),
  userAgent: option.value(
    "TEXT",
    "The User-Agent of every request, in place of the server's name and version.",
    z
      .string()
      .regex(/^[ -~]+$/, "must be printable ASCII")
      .optional(),
  ),
  proxyUrl: option.value(
    "URL",
    "Send every request through this proxy, in place of HTTP_PROXY and HTTPS_PROXY.",
    urlValue.optional(),
  ),
};

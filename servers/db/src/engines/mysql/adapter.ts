import type { DatabaseAdapter } from "../../engine/engine.ts";
import { remoteAdapter } from "../remote/adapter.ts";
import type { UrlFormat } from "../remote/address.ts";

export const mysqlUrl: UrlFormat = {
  schemes: ["mysql", "mariadb"],
  defaultPort: 3306,
  variables: { password: "MYSQL_PWD" },
};

export const mysqlAdapter: DatabaseAdapter = remoteAdapter(mysqlUrl, () => import("./engine.ts"));

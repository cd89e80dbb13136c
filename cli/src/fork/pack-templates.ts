// The second step of the CLI's build. It packs the files that `new` needs outside a checkout.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ARCHIVE_NAME, pack, readCheckout } from "./templates.ts";

await writeFile(join("dist", ARCHIVE_NAME), pack(await readCheckout("..")));

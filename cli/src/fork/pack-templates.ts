// The second step of the CLI's build: gives it all that `new` needs away from the checkout.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ARCHIVE_NAME, pack, readCheckout } from "./templates.ts";

await writeFile(join("dist", ARCHIVE_NAME), pack(await readCheckout("..")));

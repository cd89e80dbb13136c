import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { PNG, serveFiles } from "../testing/server.fixture.ts";

test("sends a file as what its bytes are, or refuses it", async () => {
  const { host, at } = await serveFiles({
    "a.PNG": PNG,
    "a.jpg": PNG,
    "a.bin": PNG,
    "a.wav": "RIFF\0\0\0\0WAVE",
    "a.svg": '<?xml version="1.0"?>\n<svg></svg>',
    "fake.png": "<html>Not found</html>",
    "big.png": Buffer.alloc(4 * 1024 * 1024),
  });
  const read = (path) => host.call("read_media_file", { path });
  const data = PNG.toString("base64");
  const image = [{ type: "image", data, mimeType: "image/png" }];
  expect(await read("a.PNG")).toMatchObject({ content: image, data: { content: image } });
  expect((await read("a.jpg")).content).toEqual(image);
  expect((await read("a.wav")).content).toMatchObject([{ type: "audio", mimeType: "audio/wav" }]);
  expect((await read("a.svg")).content).toMatchObject([{ mimeType: "image/svg+xml" }]);
  expect((await read("a.bin")).content).toEqual([
    {
      type: "resource",
      resource: {
        uri: pathToFileURL(at("a.bin")).href,
        mimeType: "application/octet-stream",
        blob: data,
      },
    },
  ]);
  expect((await host.fail("read_media_file", { path: "fake.png" })).code).toBe("unsupported");
  expect((await host.fail("read_media_file", { path: "big.png" })).code).toBe("too_large");
});

import photon from "@silvia-odwyer/photon-node";
import { expect, test } from "vitest";
import { serveFiles } from "../../testing/server.fixture.ts";

const PADDING = Buffer.alloc(4 * 1024 ** 2);

/** An image whose top left quarter is opaque black. Its other bytes all have the value `rest`. */
function makeImage(width, height, rest) {
  const pixels = Buffer.alloc(width * height * 4, rest);
  for (let row = 0; row < height / 2; row++) {
    pixels.fill(Buffer.of(0, 0, 0, 255), row * width * 4, (row + 0.5) * width * 4);
  }
  return new photon.PhotonImage(pixels, width, height);
}

function makePhoto(orientation) {
  const jpeg = makeImage(40, 20, 255).get_bytes_jpeg(90);
  const exif = `ffe100224578696600004d4d002a0000000800010112000300000001000${orientation}000000000000`;
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, "hex"), jpeg.subarray(2), PADDING]);
}

/** Returns an image's size, and which of its quarters are dark, in reading order from 0. */
function describe({ data }) {
  const image = photon.PhotonImage.new_from_byteslice(Buffer.from(data, "base64"));
  const width = image.get_width();
  const height = image.get_height();
  const pixels = image.get_raw_pixels();
  const middle = (side, half) => Math.floor(side * (half ? 0.75 : 0.25));
  const dark = [0, 1, 2, 3].filter(
    (quarter) =>
      pixels[4 * (middle(height, quarter > 1) * width + middle(width, quarter % 2))] < 128,
  );
  return { width, height, dark };
}

test("an image over the limit is scaled down, and says so in both forms", async () => {
  const { host } = await serveFiles({
    "a.png": Buffer.concat([makeImage(4000, 200, 0).get_bytes(), PADDING]),
  });
  const { content, data } = await host.call("read_media_file", { path: "a.png" });
  expect(describe(content[0])).toEqual({ width: 2000, height: 100, dark: [0] });
  expect(content[1].text).toContain("scaled from 4000×200 to 2000×100");
  expect(data.note).toBe(content[1].text);
});

test("a scaled photo is upright in each EXIF orientation", async () => {
  const darkQuarters = [0, 1, 3, 2, 0, 1, 3, 2];
  const { host } = await serveFiles(
    Object.fromEntries(darkQuarters.map((_, index) => [`${index + 1}.jpg`, makePhoto(index + 1)])),
  );
  for (const [index, quarter] of darkQuarters.entries()) {
    const { content } = await host.call("read_media_file", { path: `${index + 1}.jpg` });
    const size = index < 4 ? { width: 40, height: 20 } : { width: 20, height: 40 };
    expect(describe(content[0]), `orientation ${index + 1}`).toEqual({ ...size, dark: [quarter] });
  }
});

test("a damaged image, or one with too many pixels, is refused", async () => {
  const png = Buffer.from(makeImage(40, 20, 0).get_bytes());
  const huge = Buffer.concat([png, PADDING]);
  huge.writeUInt32BE(10_000_000, 16);
  const { host } = await serveFiles({
    "cut.png": Buffer.concat([png.subarray(0, 50), PADDING]),
    "huge.png": huge,
  });
  expect((await host.fail("read_media_file", { path: "cut.png" })).message).toContain("damaged");
  expect((await host.fail("read_media_file", { path: "huge.png" })).message).toContain(
    "million pixels",
  );
});

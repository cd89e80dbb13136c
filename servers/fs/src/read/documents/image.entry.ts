// Scales down a photo, or draws a page of a PDF, as a JPEG image that a model can take.
import { renderPdfPage } from "@org/mcp-shared/documents/pdf-page";
import { answerJobs, LimitError, UnsupportedInputError } from "@org/mcp-shared/workers";
import photon, { type PhotonImage } from "@silvia-odwyer/photon-node";
import { imageSize } from "image-size";
import type { ImageJob, ImageResult } from "./extractor.ts";

/** Models scale a larger image down themselves, and some refuse it. */
const MAX_SIDE = 2000;
const MAX_MEGAPIXELS = 65;
/** The low quality is for a grainy image that is over the size limit at the usual one. */
const JPEG_QUALITY = { usual: 80, low: 20 };
/** The turn, in degrees with the clock, for each EXIF orientation from 1 to 8. */
const TURNS = [0, 0, 180, 180, 90, 90, 270, 270];
const MIRRORED_ORIENTATIONS = [2, 4, 5, 7];

async function drawPage({ bytes, maxBytes }: ImageJob, page: number): Promise<ImageResult> {
  const { pixels, width, height, pageCount } = await renderPdfPage(bytes, page, MAX_SIDE);
  const image = new photon.PhotonImage(pixels, width, height);
  return {
    jpeg: toJpeg(image, maxBytes),
    note: `Page ${page} of ${pageCount}, drawn as an image.`,
  };
}

function scaleDown({ bytes, maxBytes }: ImageJob): ImageResult {
  const { width, height, orientation = 1 } = orDamaged(() => imageSize(bytes));
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw new LimitError(`has more than ${MAX_MEGAPIXELS} million pixels`);
  }
  const original = orDamaged(() => photon.PhotonImage.new_from_byteslice(bytes));
  const scale = Math.min(MAX_SIDE / Math.max(width, height), 1);
  const [newWidth = 1, newHeight = 1] = [width, height].map((side) =>
    Math.max(Math.round(side * scale), 1),
  );
  const scaled = photon.resize(original, newWidth, newHeight, photon.SamplingFilter.Triangle);
  original.free();
  const note = `The file is too large to send whole. This is a JPEG copy, scaled from ${width}×${height} to ${newWidth}×${newHeight} pixels, so fine detail is lost.`;
  return { jpeg: toJpeg(turnUpright(scaled, orientation), maxBytes), note };
}

/** A camera stores the pixels as its sensor lay, and the copy has no EXIF data to say so. */
function turnUpright(image: PhotonImage, orientation: number): PhotonImage {
  const turn = TURNS[orientation - 1];
  const upright = turn ? photon.rotate(image, turn) : image;
  if (upright !== image) image.free();
  if (MIRRORED_ORIENTATIONS.includes(orientation)) photon.fliph(upright);
  return upright;
}

/** Encodes an image and frees it. JPEG has no transparency, so the image is put on white first. */
function toJpeg(image: PhotonImage, maxBytes: number): Uint8Array {
  const pixels = image.get_raw_pixels();
  for (let index = 0; index < pixels.length; index++) {
    const alpha = pixels[index | 3] ?? 255;
    if (alpha < 255) pixels[index] = 255 - ((255 - (pixels[index] ?? 0)) * alpha) / 255;
  }
  const opaque = new photon.PhotonImage(pixels, image.get_width(), image.get_height());
  const usual = opaque.get_bytes_jpeg(JPEG_QUALITY.usual);
  const jpeg = usual.length <= maxBytes ? usual : opaque.get_bytes_jpeg(JPEG_QUALITY.low);
  image.free();
  opaque.free();
  return jpeg;
}

function orDamaged<Result>(decode: () => Result): Result {
  try {
    return decode();
  } catch {
    throw new UnsupportedInputError(
      "is too large to send whole, and cannot be scaled down because it is damaged",
      "Ask the user for an intact or smaller copy.",
    );
  }
}

answerJobs(async (job: ImageJob) => (job.page ? drawPage(job, job.page) : scaleDown(job)));

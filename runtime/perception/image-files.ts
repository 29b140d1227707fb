import turbo from "@julusian/jpeg-turbo";
import { messageOf, PonsError } from "../platform/errors.ts";
import { MAX_PIXELS, type Picture, rgbPicture, toPackedRgb } from "./picture.ts";

const JPEG_QUALITY = 85;

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function isJpeg(bytes: Uint8Array): boolean {
  return bytes[0] === 0xff && bytes[1] === 0xd8;
}

/** Any common format, as a viewer would show it. sharp is large, so it loads only when it is needed. */
export async function decodeFile(input: Uint8Array | string, maxPixels = MAX_PIXELS): Promise<Picture> {
  const { default: sharp } = await import("sharp");
  const { data, info } = await sharp(input, { limitInputPixels: maxPixels, autoOrient: true, failOn: "error" })
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  return rgbPicture(data, info.width, info.height);
}

/** Decodes a camera's compressed frames. Each picture is valid until the next call. */
export class FrameDecoder {
  // Pages that no frame reaches are never touched, and cost nothing.
  readonly #pixels = Buffer.allocUnsafeSlow(3 * MAX_PIXELS);

  async decode(bytes: Uint8Array): Promise<Picture> {
    try {
      if (!isJpeg(bytes)) return await decodeFile(bytes);
      const { data, width, height } = turbo.decompressSync(asBuffer(bytes), this.#pixels, { format: turbo.FORMAT_RGB });
      return rgbPicture(data, width, height);
    } catch (error) {
      throw new PonsError("bad_image", `The compressed image could not be decoded: ${messageOf(error)}`);
    }
  }
}

export function encodeJpeg(picture: Picture): Uint8Array {
  const { width, height } = picture;
  const options = { format: turbo.FORMAT_RGB, width, height, quality: JPEG_QUALITY, subsampling: turbo.SAMP_420 };
  return turbo.compressSync(toPackedRgb(picture), options);
}

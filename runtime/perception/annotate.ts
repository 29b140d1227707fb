import sharp, { type Sharp } from "sharp";
import type { Detection } from "./detector/detector.ts";
import { type Picture, toPackedRgb } from "./picture.ts";

function colorOf(label: string): string {
  return `hsl(${Bun.hash.crc32(label) % 360}, 90%, 60%)`;
}

function drawDetection({ label, score, box }: Detection, fontPx: number): string {
  const caption = `${label} ${score.toFixed(2)}`;
  const captionY = Math.max(0, box.y - 1.3 * fontPx);
  return `<g fill="${colorOf(label)}">
    <rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" fill="none"
      stroke="${colorOf(label)}" stroke-width="${fontPx / 6}"/>
    <rect x="${box.x}" y="${captionY}" width="${0.62 * fontPx * (caption.length + 0.6)}" height="${1.3 * fontPx}"/>
    <text x="${box.x + 0.2 * fontPx}" y="${captionY + fontPx}" fill="black">${Bun.escapeHTML(caption)}</text>
  </g>`;
}

/** The picture with its boxes and labels, ready to be written in any format. */
export function annotate(picture: Picture, detections: Detection[]): Sharp {
  const { width, height } = picture;
  const fontPx = Math.max(11, Math.round(Math.max(width, height) / 50));
  const overlay = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"
    font-family="monospace" font-size="${fontPx}">${detections.map((found) => drawDetection(found, fontPx)).join("")}</svg>`;
  return sharp(toPackedRgb(picture), { raw: { width, height, channels: 3 } }).composite([
    { input: Buffer.from(overlay) },
  ]);
}

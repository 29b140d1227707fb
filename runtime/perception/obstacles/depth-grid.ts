import type { DepthImage } from "../depth.ts";
import type { Lens } from "../lens.ts";

/** On a 69-degree camera, a column is 1.7 cm wide at a metre. */
export const COLUMNS = 80;
export const ROWS = 60;

/** A depth image thinned to a fixed grid, so that the guard's work does not grow with the camera's resolution. */
export class DepthGrid {
  /** NaN for a hole. */
  readonly depthsM = new Float32Array(COLUMNS * ROWS);
  /** A sample lies at (right, down, 1) times its depth, in the optical frame. */
  readonly rights = new Float32Array(COLUMNS);
  readonly downs = new Float32Array(ROWS);
  validShare = 0;

  sample(image: DepthImage, lens: Lens): void {
    let validCount = 0;
    for (let row = 0; row < ROWS; row++) {
      const y = Math.floor(((row + 0.5) * image.height) / ROWS);
      this.downs[row] = (y - lens.cy) / lens.fy;
      for (let column = 0; column < COLUMNS; column++) {
        const x = Math.floor(((column + 0.5) * image.width) / COLUMNS);
        if (row === 0) this.rights[column] = (x - lens.cx) / lens.fx;
        const depthM = image.metresAt(x, y);
        this.depthsM[row * COLUMNS + column] = depthM;
        if (depthM > 0) validCount++;
      }
    }
    this.validShare = validCount / this.depthsM.length;
  }

  /** The depth seen along a ray: NaN for a hole, undefined out of view. */
  depthAlong(right: number, down: number): number | undefined {
    const column = Math.round(
      ((right - this.rights[0]!) / (this.rights[COLUMNS - 1]! - this.rights[0]!)) * (COLUMNS - 1),
    );
    const row = Math.round(((down - this.downs[0]!) / (this.downs[ROWS - 1]! - this.downs[0]!)) * (ROWS - 1));
    return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS ? this.depthsM[row * COLUMNS + column] : undefined;
  }
}

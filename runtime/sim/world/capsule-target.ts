import { addScaled, dot, length, scale, subtract, type Vector, vector } from "./geometry.ts";
import type { Capsule } from "./shapes.ts";

/**
 * A capsule made ready for many rays from one eye.
 *
 * It works in the capsule's round space: centred on the eye and stretched along the thin axis until the capsule is
 * round. The stretch is linear, so a ray hits at the same multiple of its direction in both spaces.
 */
export class CapsuleTarget {
  /** The unit normal, in round space, at the latest hit. */
  readonly normal: Vector = vector(0, 0, 1);
  readonly #thinAxis: Vector;
  readonly #stretch: number;
  readonly #start: Vector;
  readonly #axis: Vector;
  readonly #lengthM: number;
  readonly #radiusM: number;
  /** The change in radius for each metre along the axis. */
  readonly #taper: number;
  readonly #coneFactor: number;
  readonly #eyeAlongM: number;
  /** The constant terms of the quadratics for the cone and the two spheres, which depend only on the eye. */
  readonly #eyeToCone: number;
  readonly #eyeToStartSphere: number;
  readonly #eyeToEndSphere: number;

  constructor(capsule: Capsule, eye: Vector) {
    this.#thinAxis = capsule.thinAxis;
    this.#stretch = 1 / capsule.thickness - 1;
    const span = this.toRoundSpace(subtract(capsule.end, capsule.start));
    const growthM = capsule.endRadiusM - capsule.startRadiusM;
    const isBall = length(span) <= Math.abs(growthM);
    const isEndBall = isBall && growthM > 0;
    this.#start = this.toRoundSpace(subtract(isEndBall ? capsule.end : capsule.start, eye));
    this.#radiusM = isEndBall ? capsule.endRadiusM : capsule.startRadiusM;
    this.#lengthM = isBall ? 0 : length(span);
    this.#axis = isBall ? vector(0, 0, 1) : scale(span, 1 / this.#lengthM);
    this.#taper = isBall ? 0 : growthM / this.#lengthM;
    this.#coneFactor = 1 / (1 - this.#taper ** 2);
    this.#eyeAlongM = this.#taper * this.#radiusM - dot(this.#start, this.#axis);
    const end = addScaled(this.#start, this.#axis, this.#lengthM);
    this.#eyeToStartSphere = dot(this.#start, this.#start) - this.#radiusM ** 2;
    this.#eyeToEndSphere = dot(end, end) - (this.#radiusM + this.#taper * this.#lengthM) ** 2;
    this.#eyeToCone = this.#eyeToStartSphere - this.#coneFactor * this.#eyeAlongM ** 2;
  }

  toRoundSpace(direction: Vector): Vector {
    return addScaled(direction, this.#thinAxis, this.#stretch * dot(direction, this.#thinAxis));
  }

  /** The multiple of a direction in round space at which the ray enters the capsule, or Infinity. */
  hit(x: number, y: number, z: number): number {
    const start = this.#start;
    const axis = this.#axis;
    const squared = x * x + y * y + z * z;
    const towardsStart = x * start.x + y * start.y + z * start.z;
    const along = x * axis.x + y * axis.y + z * axis.z;

    // First the endless cone that touches both spheres: a quadratic in the multiple.
    const quadratic = squared - this.#coneFactor * along * along;
    const linear = towardsStart + this.#coneFactor * along * this.#eyeAlongM;
    const discriminant = linear * linear - quadratic * this.#eyeToCone;
    if (discriminant < 0) return Infinity;
    let multiple = (linear - Math.sqrt(discriminant)) / quadratic;
    let sphereAtM = this.#coneFactor * (multiple * along + this.#eyeAlongM);

    if (!(sphereAtM >= 0 && sphereAtM <= this.#lengthM)) {
      // Past an end, only that end's sphere can be hit. A ray that enters beyond the apex came from the other end.
      const isBeyondApex = this.#radiusM + this.#taper * sphereAtM < 0;
      const pastStart = Number.isFinite(sphereAtM) ? sphereAtM < 0 : along > 0;
      const meetsStart = pastStart !== isBeyondApex;
      sphereAtM = meetsStart ? 0 : this.#lengthM;
      const towardsCentre = towardsStart + sphereAtM * along;
      const eyeToSphere = meetsStart ? this.#eyeToStartSphere : this.#eyeToEndSphere;
      const sphereDiscriminant = towardsCentre * towardsCentre - squared * eyeToSphere;
      if (sphereDiscriminant < 0) return Infinity;
      multiple = (towardsCentre - Math.sqrt(sphereDiscriminant)) / squared;
    }
    if (!(multiple > 0)) return Infinity;

    const perRadius = 1 / (this.#radiusM + this.#taper * sphereAtM);
    this.normal.x = (multiple * x - start.x - sphereAtM * axis.x) * perRadius;
    this.normal.y = (multiple * y - start.y - sphereAtM * axis.y) * perRadius;
    this.normal.z = (multiple * z - start.z - sphereAtM * axis.z) * perRadius;
    return multiple;
  }
}

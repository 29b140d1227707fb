import type { Footprint } from "../config/schema.ts";

/** How far a point, given relative to the base, is from its outline. Negative inside. */
export function clearanceM({ radius_m, front_m, back_m, half_width_m }: Footprint, xM: number, yM: number): number {
  const alongM = Math.max(xM - front_m, -back_m - xM, 0);
  const acrossM = Math.max(Math.abs(yM) - half_width_m, 0);
  return Math.sqrt(alongM * alongM + acrossM * acrossM) - radius_m;
}

/** The radius at which turning on the spot sweeps new ground: zero for a round base. */
export function swingRadiusM({ front_m, back_m, half_width_m }: Footprint): number {
  return Math.hypot(Math.max(front_m, back_m), half_width_m);
}

export function outerRadiusM(footprint: Footprint): number {
  return swingRadiusM(footprint) + footprint.radius_m;
}

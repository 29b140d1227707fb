import type { Zones } from "../config/schema.ts";
import { clamp } from "../platform/geometry.ts";

type Polygon = [number, number][];

/** The distance to the nearest edge: positive inside, negative outside. */
function depthInsideM(polygon: Polygon, xM: number, yM: number): number {
  let nearestM = Number.POSITIVE_INFINITY;
  let isInside = false;
  for (let i = 0; i < polygon.length; i++) {
    const from = polygon[i]!;
    const to = polygon[(i + 1) % polygon.length]!;
    const edgeX = to[0] - from[0];
    const edgeY = to[1] - from[1];
    const offsetX = xM - from[0];
    const offsetY = yM - from[1];
    // A repeated corner makes an edge of no length.
    const along = clamp((offsetX * edgeX + offsetY * edgeY) / (edgeX * edgeX + edgeY * edgeY || 1), 0, 1);
    nearestM = Math.min(nearestM, Math.hypot(offsetX - along * edgeX, offsetY - along * edgeY));
    if (from[1] > yM !== to[1] > yM && offsetX < (edgeX * offsetY) / edgeY) isInside = !isInside;
  }
  return isInside ? nearestM : -nearestM;
}

export function hasZones({ geofence, keep_out }: Zones): boolean {
  return geofence !== undefined || keep_out.length > 0;
}

/** How far a point in the zones' frame is from forbidden ground. Negative on it. */
export function zoneClearanceM({ geofence, keep_out }: Zones, xM: number, yM: number): number {
  let nearestM = geofence ? depthInsideM(geofence, xM, yM) : Number.POSITIVE_INFINITY;
  for (let i = 0; i < keep_out.length; i++) nearestM = Math.min(nearestM, -depthInsideM(keep_out[i]!.polygon, xM, yM));
  return nearestM;
}

/** Where a point is, if it is within `marginM` of forbidden ground. */
export function findTrespass(
  { geofence, keep_out }: Zones,
  xM: number,
  yM: number,
  marginM: number,
): string | undefined {
  if (geofence && !(depthInsideM(geofence, xM, yM) >= marginM)) return "outside the geofence";
  const zone = keep_out.find(({ polygon }) => !(-depthInsideM(polygon, xM, yM) >= marginM));
  return zone && `in the keep-out zone "${zone.name}"`;
}

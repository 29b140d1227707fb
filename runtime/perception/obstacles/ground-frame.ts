import type { Vector3 } from "../../ros/messages.ts";
import { rotate, type Transform } from "../../ros/transform.ts";
import { cross, dot, type Plane, unit } from "./floor-fit.ts";

/** The base's axes in a camera's optical frame, and the camera's place over the floor. */
export class GroundFrame {
  readonly forward: Vector3;
  readonly left: Vector3;
  readonly up: Vector3;
  readonly camera: Vector3;
  readonly yawRad: number;

  /** The floor gives height, pitch and roll. `mount` gives the rest, which a floor cannot show. */
  constructor(floor: Plane, mount: Transform) {
    const rightward = rotate(mount.rotation, { x: 1, y: 0, z: 0 });
    this.yawRad = Math.atan2(rightward.x, -rightward.y);
    const ahead = unit(cross(floor.up, { x: 1, y: 0, z: 0 }));
    const aside = cross(floor.up, ahead);
    const [cos, sin] = [Math.cos(this.yawRad), Math.sin(this.yawRad)];
    const mix = (a: number, b: number): Vector3 => ({
      x: a * ahead.x + b * aside.x,
      y: a * ahead.y + b * aside.y,
      z: a * ahead.z + b * aside.z,
    });
    this.forward = mix(cos, -sin);
    this.left = mix(sin, cos);
    this.up = floor.up;
    this.camera = { x: mount.translation.x, y: mount.translation.y, z: floor.heightM };
  }

  toBase(optical: Vector3): Vector3 {
    const { forward, left, up, camera } = this;
    return { x: camera.x + dot(forward, optical), y: camera.y + dot(left, optical), z: camera.z + dot(up, optical) };
  }

  toOptical(base: Vector3): Vector3 {
    const { forward, left, up, camera } = this;
    const [x, y, z] = [base.x - camera.x, base.y - camera.y, base.z - camera.z];
    return {
      x: x * forward.x + y * left.x + z * up.x,
      y: x * forward.y + y * left.y + z * up.y,
      z: x * forward.z + y * left.z + z * up.z,
    };
  }
}

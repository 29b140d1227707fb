/** The fields that Pons itself uses, of the messages that it reads and writes. */

export interface Stamp {
  sec: number;
  nanosec: number;
}

export interface Header {
  stamp: Stamp;
  frame_id: string;
}

export interface Vector3 {
  x: number;
  y: number;
  z: number;
}

export interface Quaternion extends Vector3 {
  w: number;
}

export interface Twist {
  linear: Vector3;
  angular: Vector3;
}

export interface TwistStamped {
  header: Header;
  twist: Twist;
}

export interface Odometry {
  header: Header;
  child_frame_id: string;
  pose: { pose: { position: Vector3; orientation: Quaternion } };
  twist: { twist: Twist };
}

export interface Image {
  header: Header;
  height: number;
  width: number;
  encoding: string;
  is_bigendian: number;
  step: number;
  data: Uint8Array;
}

export interface CompressedImage {
  header: Header;
  format: string;
  data: Uint8Array;
}

export interface CameraInfo {
  header: Header;
  height: number;
  width: number;
  k: Float64Array;
}

export interface LaserScan {
  header: Header;
  angle_min: number;
  angle_increment: number;
  range_min: number;
  range_max: number;
  ranges: Float32Array;
}

export interface TransformStamped {
  header: Header;
  child_frame_id: string;
  transform: { translation: Vector3; rotation: Quaternion };
}

export const TYPES = {
  cameraInfo: "sensor_msgs/msg/CameraInfo",
  clock: "rosgraph_msgs/msg/Clock",
  compressedImage: "sensor_msgs/msg/CompressedImage",
  image: "sensor_msgs/msg/Image",
  odometry: "nav_msgs/msg/Odometry",
  scan: "sensor_msgs/msg/LaserScan",
  transforms: "tf2_msgs/msg/TFMessage",
  twist: "geometry_msgs/msg/Twist",
  twistStamped: "geometry_msgs/msg/TwistStamped",
} as const;

export function secondsOf({ sec, nanosec }: Stamp): number {
  return sec + nanosec / 1e9;
}

export function stampOf(seconds: number): Stamp {
  const sec = Math.floor(seconds);
  return { sec, nanosec: Math.floor((seconds - sec) * 1e9) };
}

export function yawOf({ x, y, z, w }: Quaternion): number {
  return Math.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z);
}

export function quaternionOfYaw(yawRad: number): Quaternion {
  return { x: 0, y: 0, z: Math.sin(yawRad / 2), w: Math.cos(yawRad / 2) };
}

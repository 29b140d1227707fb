# Four rooms joined in a ring. The robot starts at the origin, in the living room, 2 m behind Alex.
#
#   study    | bedroom       y
#   ---------+--------       ^
#   living   | kitchen       +-> x
version: 1

floor_patches:
  - { x_m: 6.6, y_m: -0.15, size_x_m: 5.2, size_y_m: 4.9, pattern: tiles, colour: "#d9d6cc" }
  - { x_m: 6.6, y_m: 4.75, size_x_m: 5.2, size_y_m: 4.9, pattern: carpet, colour: "#b3aca3" }
  - { x_m: 2.2, y_m: -1.45, size_x_m: 2.8, size_y_m: 1.5, pattern: carpet, colour: "#ded3bd" }

walls:
  # Outside
  - { from: { x_m: -2, y_m: -2.6 }, to: { x_m: 9.2, y_m: -2.6 } }
  - { from: { x_m: 9.2, y_m: -2.6 }, to: { x_m: 9.2, y_m: 7.2 }, colour: "#d5e0e4" }
  - { from: { x_m: 9.2, y_m: 7.2 }, to: { x_m: -2, y_m: 7.2 } }
  - { from: { x_m: -2, y_m: 7.2 }, to: { x_m: -2, y_m: -2.6 }, colour: "#e6d3bd" }
  # Between the rooms
  - from: { x_m: 4, y_m: -2.6 }
    to: { x_m: 4, y_m: 7.2 }
    colour: "#cfdac8"
    doorways: [{ at_m: 2.7, width_m: 1.9 }, { at_m: 7.1, width_m: 1.9 }]
  - from: { x_m: -2, y_m: 2.3 }
    to: { x_m: 9.2, y_m: 2.3 }
    doorways: [{ at_m: 3.8, width_m: 1.9 }, { at_m: 8.2, width_m: 1.9 }]

furniture:
  # Living room
  - { kind: sofa, x_m: 2.2, y_m: -2.05, yaw_rad: 1.571 }
  - { kind: picture, x_m: 2.2, y_m: -2.52, yaw_rad: 1.571, width_m: 1.2 }
  - { kind: plant, x_m: 3.5, y_m: 1.75 }
  - { kind: picture, x_m: 3.92, y_m: -1.7, yaw_rad: 3.142, colour: "#d9a441" }
  - { kind: window, x_m: -0.5, y_m: -2.52, yaw_rad: 1.571 }
  - { kind: window, x_m: -1.92, y_m: 0 }
  - { kind: cabinet, x_m: -0.6, y_m: 2.02, yaw_rad: -1.571, depth_m: 0.42, width_m: 1.6, height_m: 0.5, colour: "#a8794f" }
  - { kind: tv, x_m: -0.6, y_m: 2.02, z_m: 0.5, yaw_rad: -1.571 }
  - { kind: sofa, x_m: -1.2, y_m: -1.8, yaw_rad: 0.785, width_m: 0.95, colour: "#c9953f" }
  # Kitchen
  - { kind: cabinet, x_m: 8.83, y_m: -0.2, yaw_rad: 3.142, width_m: 3, colour: "#6f8f9b" }
  - { kind: window, x_m: 9.12, y_m: -0.2, z_m: 1.1, yaw_rad: 3.142, height_m: 1 }
  - { kind: fridge, x_m: 8.78, y_m: 1.75, yaw_rad: 3.142 }
  - { kind: table, x_m: 6.3, y_m: -1.85, yaw_rad: 1.571 }
  - { kind: chair, x_m: 5.25, y_m: -1.85 }
  - { kind: chair, x_m: 7.35, y_m: -1.85, yaw_rad: 3.142 }
  - { kind: picture, x_m: 6.3, y_m: -2.52, yaw_rad: 1.571, colour: "#6f9b78" }
  # Bedroom
  - { kind: bed, x_m: 8.1, y_m: 5.75, yaw_rad: 3.142 }
  - { kind: cabinet, x_m: 8.92, y_m: 4.6, yaw_rad: 3.142, depth_m: 0.42, width_m: 0.5, height_m: 0.5, colour: "#a8794f" }
  - { kind: picture, x_m: 9.12, y_m: 5.75, yaw_rad: 3.142, width_m: 1.1, colour: "#4f7ca8" }
  - { kind: window, x_m: 6.4, y_m: 7.12, yaw_rad: -1.571 }
  - { kind: cabinet, x_m: 4.8, y_m: 6.83, yaw_rad: -1.571, width_m: 1.2, height_m: 1.95, colour: "#e3dccd" }
  # Study
  - { kind: bookcase, x_m: -1.77, y_m: 4.1 }
  - { kind: bookcase, x_m: -1.77, y_m: 5.15 }
  - { kind: table, x_m: 1.2, y_m: 6.72, yaw_rad: -1.571 }
  - { kind: chair, x_m: 1.3, y_m: 5.95, yaw_rad: 1.9 }
  - { kind: window, x_m: 1.2, y_m: 7.12, yaw_rad: -1.571 }
  - { kind: plant, x_m: -1.4, y_m: 6.6 }
  - { kind: sofa, x_m: 3.2, y_m: 6.45, yaw_rad: -2.2, width_m: 0.95, colour: "#7d9471" }

people:
  - name: alex
    start: { x_m: 2, y_m: 0 }
    start_delay_s: 5
    speed_mps: 0.5
    loop: true
    waypoints:
      - { x_m: 5.2, y_m: 0 }
      - { x_m: 6.3, y_m: 1.1, pause_s: 3 }
      - { x_m: 6.3, y_m: 3.5 }
      - { x_m: 5.2, y_m: 4.6, pause_s: 2 }
      - { x_m: 2.8, y_m: 4.6 }
      - { x_m: 1.7, y_m: 3.5, pause_s: 3 }
      - { x_m: 1.7, y_m: 1.1 }
      - { x_m: 2.8, y_m: 0, pause_s: 2 }
  - name: sam
    looks: { height_m: 1.66, skin: "#9c6a4a", hair: "#17120f", shirt: "#3f8a6b", trousers: "#3b3a3d", shoes: "#e4e0d8" }
    start: { x_m: -0.8, y_m: 4.1, yaw_rad: 3.14 }
    start_delay_s: 10
    speed_mps: 0.35
    loop: true
    waypoints:
      - { x_m: -0.3, y_m: 5.9, pause_s: 8 }
      - { x_m: -0.8, y_m: 4.1, pause_s: 12 }

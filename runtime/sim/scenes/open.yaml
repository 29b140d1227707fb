# An empty room, 20 m square, with one person standing 2.5 m ahead of the robot and facing it.
version: 1

walls:
  - { from: { x_m: -10, y_m: -10 }, to: { x_m: 10, y_m: -10 } }
  - { from: { x_m: 10, y_m: -10 }, to: { x_m: 10, y_m: 10 } }
  - { from: { x_m: 10, y_m: 10 }, to: { x_m: -10, y_m: 10 } }
  - { from: { x_m: -10, y_m: 10 }, to: { x_m: -10, y_m: -10 } }

people:
  - name: alex
    start: { x_m: 2.5, y_m: 0, yaw_rad: 3.14 }

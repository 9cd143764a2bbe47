wits: 1
brain: guard
memory: { spot: position }
influence:
  searched: { combine: max, half_life: 15s }
  danger: { half_life: 6s }
senses: { sight: { range: 7, cone: 110 } }
body:
  avoid: true
  stamps: [ { layer: searched, in_sight: true, falloff: 0 } ]
behavior:
  sequence:
    - set: { spot: "random_point(self, 14)" }
    - condition: influence(searched, spot) < 0.3 and influence(danger, spot) < 0.1
    - move_to: { to: spot, range: 1 }

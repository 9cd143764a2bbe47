wits: 1
scenario: squad
game: squad
brains: [ captain.yaml, soldier.yaml, intruder.yaml ]
level: depot.txt
seconds: 90
groups: [ { name: squad, brain: captain } ]
agents:
  - { name: ann, brain: soldier, at: [4.5, 3.5], faction: army, group: squad, memory: { beat: beat } }
  - { name: bo, brain: soldier, at: [3.3, 2.5], faction: army, group: squad, memory: { beat: beat } }
  - { name: cy, brain: soldier, at: [3.3, 4.5], faction: army, group: squad, memory: { beat: beat } }
  - { name: dan, brain: soldier, at: [2, 1.5], faction: army, group: squad, memory: { beat: beat } }
  - { name: intruder, brain: intruder, at: [35.5, 11.5], faction: raiders }
objects:
  - { name: base, at: [3.5, 11.5] }
  - { name: post, at: [26.5, 11.5] }
  - { kind: hideout, at: [34.5, 2.5] }
  - { kind: hideout, at: [34.5, 20.5] }
stand_ins:
  shoot: { takes: 0.25s, effects: [ { set: { heat: 1 } } ] }

expect:
  # They patrol together.
  - { agent: squad, always: "count(where(members, distance(it, leader) < 5)) == 4", by: 6s }
  # One who cannot see the intruder is told where he is.
  - { agent: bo, event: told, name: intruder, by: 25s }
  # Three stand in cover with a line of fire, and no two ever hold one spot.
  - { agent: squad, eventually: "count(where(members, it.in_cover and not it.moving and in_sight(it, intruder))) >= 3", by: 20s }
  - { agent: ann, always: &alone "group.order == search or count(where(members - self, distance(it.spot, spot) < 0.5)) == 0" }
  - { agent: bo, always: *alone }
  - { agent: cy, always: *alone }
  # One gets round his sandbags, while another fires from the front.
  - agent: squad
    eventually: >-
      distance(intruder, post) < 1
      and count(where(members, it.position.x > post.position.x and in_sight(it, intruder))) == 1
      and count(where(members, it.in_cover and it.heat > 0.5)) >= 1
  # The search reaches every room.
  - agent: squad
    eventually: >-
      min(influence(searched, [4, 3]), influence(searched, [15, 3]), influence(searched, [27, 3])) > 0.3
      and min(influence(searched, [4, 11]), influence(searched, [20, 11]), influence(searched, [35, 11])) > 0.3
      and min(influence(searched, [4, 19]), influence(searched, [15, 19]), influence(searched, [27, 19])) > 0.3
  # After two losses, and not before, those who are left get back to the base.
  - { agent: squad, always: order != fall_back or strength <= 2, by: 60s }
  - { agent: squad, eventually: "order == fall_back and strength > 0 and count(where(members, distance(it, base) > 4)) == 0" }

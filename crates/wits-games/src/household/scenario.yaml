# A family's day, from six in the morning until after midnight. Try `wits run . --gif day.gif` and `wits test .`
wits: 1
scenario: household
brains: [ parent.yaml, child.yaml, cat.yaml ]
kinds: furniture.yaml
level: house.txt
clock: { start: 6, day: 4min }
seconds: 190
tick_rate: 30

agents:
  - { name: mom, brain: parent, at: [3, 2] }
  - { name: dad, brain: parent, at: [4.5, 2] }
  - { name: ann, brain: child, at: [18.5, 2] }
  - { name: bo, brain: child, at: [23.5, 2] }
  - { name: cat, brain: cat, at: [20, 12] }

objects:
  - { name: bathroom, at: [13, 2.4], facing: [0, 1], radius: 0.7 }
  - { name: double_bed, at: [3.5, 2.3], facing: [0, 1], radius: 1.1 }
  - { name: bed1, kind: bed, at: [18.3, 2.2], facing: [0, 1], radius: 0.7 }
  - { name: bed2, kind: bed, at: [23.5, 2.2], facing: [0, 1], radius: 0.7 }
  - { name: table, at: [6.5, 12], radius: 0.65, solid: true }
  - { name: stove, at: [1.6, 10.2], radius: 0.45, solid: true }
  - { name: fridge, at: [1.6, 13.4], radius: 0.45, solid: true }
  - { name: bowl, at: [9.8, 14], radius: 0.2 }
  - { name: sofa, at: [17, 13.4], facing: [0, -1], radius: 0.9 }
  - { name: piano, at: [24.2, 10.4], facing: [-1, 0], radius: 0.6, solid: true }
  - { name: toys, at: [22.8, 13.6], radius: 0.35 }
  - { name: plant, at: [24.3, 6.5], radius: 0.35, solid: true }

stand_ins:                       # an hour is 10s
  cook: { takes: 5s }
  eat: { takes: 4s }
  wash: { takes: 4s }
  flush: { takes: 2s }
  play: { takes: 7s }
  watch: { takes: 7s }
  water: { takes: 2s }
  speak: { takes: 5s }
  meow: { takes: 2s }

expect:
  # They queue for the bathroom, and are never in it together.
  - { agent: mom, eventually: line_length(bathroom) >= 2, by: 10s }
  - { agent: mom, always: "count(where(all(parent) + all(child), distance(it, bathroom) < 1)) <= 1" }
  # Once breakfast is over, and until bedtime, nobody is left in need.
  - { agent: mom, always: &well "max(hunger, bladder, dirt) < 100", after: 40s, by: 160s }
  - { agent: dad, always: *well, after: 40s, by: 160s }
  - { agent: ann, always: *well, after: 40s, by: 145s }
  - { agent: bo, always: *well, after: 40s, by: 145s }
  - { agent: cat, always: appetite < 100 }
  # Meals are cooked, and only those are eaten.
  - { agent: mom, eventually: table.meals >= 4, by: 60s }
  - { agent: mom, always: table.meals >= 0 }
  # Each gets to talk, as nothing else relieves loneliness.
  - { agent: mom, eventually: &talked loneliness < 5, after: 30s }
  - { agent: dad, eventually: *talked, after: 30s }
  - { agent: ann, eventually: *talked, after: 30s }
  - { agent: bo, eventually: *talked, after: 30s }
  - { event: choose, name: piano.play }
  - { event: choose, name: piano.play, by: 30s, never: true }
  - { agent: dad, event: choose, name: toys.play, never: true }
  # All end the day in their own beds.
  - { agent: mom, at_end: distance(double_bed) < 1 }
  - { agent: dad, at_end: distance(double_bed) < 1 }
  - { agent: ann, at_end: &in_bed "lowest(all(bed), distance(it)) < 0.5" }
  - { agent: bo, at_end: *in_bed }

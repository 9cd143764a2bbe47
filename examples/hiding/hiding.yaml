wits: 1
scenario: hiding
brains: [ thief.yaml ]
seconds: 5
level: yard.txt
objects:
  - { name: guard, kind: guard, at: [15.5, 5.5] }
agents:
  - { name: tom, brain: thief, at: [11.5, 5.5], memory: { foe: guard } }
expect:
  - { agent: tom, at_end: "not in_sight(guard, self)" }

# Two guards search a house, and keep away from a fire. Try `wits run search.yaml --gif search.gif`.
wits: 1
scenario: search
brains: guard.yaml
level: house.txt
seconds: 40
agents:
  - { name: ann, brain: guard, at: [2.5, 2.5] }
  - { name: bo, brain: guard, at: [2.5, 11.5] }
objects:
  - { name: fire, at: [22.5, 11.5], stamps: [ { layer: danger, radius: 6 } ] }
script:
  - { at: 4s, stamp: { layer: danger, at: [8.5, 3.5], radius: 5 } }
expect:
  - { agent: ann, eventually: "influence(searched, [27.5, 1.5]) > 0.5" }
  - { agent: ann, eventually: "influence(danger, [11.5, 3.5]) > 0.3", after: 4s, by: 5s }
  - { agent: ann, always: "influence(danger, [19.5, 11.5]) == 0.5" }

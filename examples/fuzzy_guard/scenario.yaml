# A thief comes ever closer. The guard watches, warns and fights, and retreats once it is hurt.
wits: 1
scenario: fuzzy_guard
brains: [ guard.yaml ]
seconds: 14
agents:
  - { name: ann, brain: guard, faction: guards, at: [0, 0] }
  - { name: thief, faction: thieves, at: [18, 0] }
stand_ins:
  shoot: { takes: 0.5s }
  challenge: { takes: 2s }
script:
  - { at: 2s, agent: thief, teleport: [11, 0] }
  - { at: 4s, agent: thief, teleport: [5, 0] }
  - { at: 6s, agent: ann, set: { health: 55 } }     # more healthy than wounded
  - { at: 8s, agent: ann, set: { health: 30 } }
expect:
  - { agent: ann, event: choose, name: watch, by: 0.1s }
  - { agent: ann, event: choose, name: warn, after: 2s, by: 2.1s }
  - { agent: ann, event: choose, name: fight, after: 4s, by: 4.1s }
  - { agent: ann, event: choose, name: retreat, by: 7.9s, never: true }
  - { agent: ann, event: choose, name: retreat, after: 8s, by: 8.1s }
  - { agent: ann, event: choose, name: watch, after: 9s }

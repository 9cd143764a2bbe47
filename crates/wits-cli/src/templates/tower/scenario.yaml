# A tower from a glTF file. Try `wits level tower.gltf` and `wits run . --floor 2 --gif tower.gif`.
wits: 1
scenario: tower
brains: [ visitor.yaml, sentry.yaml ]
level: tower.gltf               # it also places the agents, the door, the ladder and the route
seconds: 40

stand_ins:                      # how the game would answer
  climb: { takes: 12s }
  open_chest: { takes: 1s }

expect:
  # The keeper unlocks the door and takes the ramp behind it.
  - { agent: keeper, event: request, name: climb, never: true }
  - { agent: keeper, event: done, name: open_chest, by: 22s }
  # The thief has no key, and goes round by the balcony and the ladder.
  - { agent: thief, event: request, name: climb, count: 1 }
  - { agent: thief, event: done, name: open_chest, after: 22s }
  # The sentry on the roof sees nobody through the floors.
  - { agent: sentry, event: seen, by: 10s, never: true }
  - { agent: sentry, event: seen, name: keeper }

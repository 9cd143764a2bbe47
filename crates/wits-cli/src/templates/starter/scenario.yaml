# Runs brains without a game. Try `wits run scenario.yaml --png yard.png` and `wits test .`
wits: 1
scenario: starter
brains: [ guard.yaml ]
level: yard.txt
seconds: 15

routes:
  round: [ [2.5, 1.5], [13.5, 1.5], [13.5, 7.5], [2.5, 7.5] ]

agents:
  - { name: ann, brain: guard, faction: watch, at: [2.5, 1.5], memory: { route: round } }
  - { name: thief, faction: thieves, at: [8.5, 7.5] }       # no brain: it only stands there

stand_ins:                      # how the game would answer
  shout: { takes: 0.5s }
  attack: { takes: 1.5s }

expect:
  - { agent: ann, event: seen, name: thief }
  - { agent: ann, event: enter, name: fight, after: 3s, by: 12s }
  - { agent: ann, event: done, name: attack, result: success }

# Bats cross a moat that a knight must walk round. Try `wits run scenario.yaml --gif bats.gif` and `wits test .`
wits: 1
scenario: bats
brains: [ bat.yaml, knight.yaml ]
level: castle.txt
seconds: 20

agents:
  - { name: lord, at: [22.5, 6.5] }
  - { name: knight, brain: knight, at: [2.5, 10.5], memory: { lord: lord } }
  - { name: ink, brain: bat, at: [1.5, 2, 2.5], memory: { prey: lord, roost: [1.5, 2.5] } }
  - { name: soot, brain: bat, at: [3.5, 2, 5.5], memory: { prey: lord, roost: [3.5, 5.5] } }
  - { name: dusk, brain: bat, at: [1.5, 2, 8.5], memory: { prey: lord, roost: [1.5, 8.5] } }

stand_ins: { bite: { takes: 0.5s } }

expect:
  - { event: done, name: bite, count: 3, by: 8s }
  - { event: enter, name: asleep, count: 3 }
  - { agent: knight, event: cue, name: reports, after: 7s }
  - { event: move_failed, never: true }

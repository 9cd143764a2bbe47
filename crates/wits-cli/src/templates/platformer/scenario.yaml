# A level seen from the side. Try `wits run scenario.yaml --gif cave.gif` and `wits test .`
wits: 1
scenario: platformer
brains: [ seeker.yaml ]
level: cave.txt
seconds: 8

agents:
  - { name: frog, brain: seeker, at: [1.5, 12.5], stats: { has_hands: false }, memory: { gem: gem } }
  - { name: monkey, brain: seeker, at: [2.5, 12.5], stats: { spring: 1.5 }, memory: { gem: gem } }
  - { name: snail, brain: seeker, at: [3.5, 12.5], stats: { spring: 0 }, memory: { gem: gem } }

expect:
  - { agent: frog, event: done, name: jump, result: success }
  - { agent: frog, event: enter, name: rich }
  - { agent: monkey, event: enter, name: rich }
  - { agent: snail, event: enter, name: stranded }

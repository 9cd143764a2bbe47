wits: 1
scenario: techniques
brains: [ guard.yaml, brawler.yaml, cat.yaml, trader.yaml, worker.yaml ]
level: yard.txt
seconds: 2
agents:
  - { name: ann, brain: guard, faction: guards, at: [0.5, 0.5] }
  - { name: bob, brain: brawler, faction: thieves, at: [2.5, 0.5] }
  - { name: cat, brain: cat, at: [0.5, 2.5] }
  - { name: dan, brain: trader, at: [5.5, 2.5] }
  - { name: eve, brain: worker, at: [6.5, 2.5] }
objects:
  - { name: apple, kind: food, at: [7.5, 0.5] }
stand_ins:
  attack: { takes: 5s }
  punch: { takes: 5s }
  work: { takes: 5s }
  chew: { takes: 5s }
script:
  - { at: 1s, agent: ann, set: { alarm: true } }
  - { at: 1s, agent: eve, event: order }
  - { at: 1.2s, agent: eve, event: order }

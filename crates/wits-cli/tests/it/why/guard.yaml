wits: 1
brain: guard
stats: { nerve: 0.5 }
memory: { alarm: false, enemy: entity }
derived: { foe: nearest(visible.hostile) }
actions: { attack: { target: entity } }
senses: { sight: { range: 4, cone: 360 }, notices: [ hostile ] }
behavior:
  machine:
    states:
      patrol:
        transitions: [ { when: alarm and foe != none, to: fight, set: { enemy: foe } } ]
      fight:
        do: { action: { name: attack, with: { target: enemy } } }
        transitions: [ { done: any, to: patrol }, { after: 3s, when: nerve < 0.3, to: patrol } ]

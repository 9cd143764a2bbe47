wits: 1
brain: cat
memory: { hunger: { start: 0.3, rate: 0.2, max: 1 }, scared: false }
actions: { chew: { food: entity } }
senses: { sight: { range: 10, cone: 360, through: { wall: 1 } }, notices: [ objects ] }
behavior:
  utility:
    inertia: 0.1
    options:
      eat:
        each: visible.objects
        score:
          - { of: hunger, curve: { power: 2 } }
          - { of: distance(it), from: 20, to: 0 }
        do: { action: { name: chew, with: { food: it } } }
      hide: { when: scared, score: 1, do: { wait: 1s } }
      nap: { score: 0.2, do: { wait: 9s } }

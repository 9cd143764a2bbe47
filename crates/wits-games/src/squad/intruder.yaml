# Plays the intruder when nobody else does: he fights from cover, runs when hurt, and comes back rested.
wits: 1
brain: intruder
import: [ fighter.yaml ]
stats: { damage: 34 }
memory:
  health: { start: 100, min: 0, max: 100, rate: "if(pressure > 0, 0, 4)" }
  nerve: 95                          # below this health he runs from a flanker. He is bolder the second time
senses: { sight: { range: 12 }, notices: [ hostile ] }
body: { speed: 3 }
derived: { foe: nearest(visible.hostile) }
behavior:
  machine:
    states:
      advance:
        do: { move_to: nearest(all(post)) }
        transitions: [ { done: any, to: fight } ]
      fight:
        do: { repeat: { do: { sequence: [ { wait_for: exists(foe) }, { use: { behavior: burst, with: { target: foe.position } } }, { wait: 0.6s } ] } } }
        transitions:
          - { when: distance(foe) < 6 and not foe.moving and health < nerve, to: run, set: { nerve: 10 } }
          - { when: not exists(foe), after: 30s, to: press_on }
      press_on:
        do: { move_to: { to: nearest(all(base)), range: 10 } }
        transitions: [ { done: any, to: fight } ]
      run:
        do: { move_to: { to: "best(all(hideout), distance(it, foe))", pace: 1.8 } }
        transitions: [ { done: any, to: hide } ]
      hide:
        transitions: [ { after: 26s, to: advance } ]

# A boss that never moves. Its three attacks share a tag, which picks among those that suit the range.
wits: 1
brain: dragon

memory:
  health: 12
  home: position
  open: true

derived:
  foe: nearest(visible.hostile)

shows: [ open ]

actions:
  bite: { target: entity, reach: number }
  sweep: { target: entity, reach: number }
  spit: { at: position, speed: number }

body: { radius: 1.2, speed: 0, turn_rate: 200 }

senses:
  sight: { range: 11 }
  notices: [ hostile ]

behavior:
  machine:
    start: watch
    tags: { attack: { pick: random } }
    states:
      watch:
        do:
          repeat:
            do:
              selector:
                - face: { toward: foe, keep: true }
                - wait: 0.2s
        transitions: [ { when: foe != none, after: 0.8s, to: attack } ]
      bite:
        tag: attack
        when: distance(foe) < 3.6
        weight: 3
        cue: snap
        params: { reach: 3.3 }
        do: { action: { name: bite, with: { target: foe, reach: reach } } }
        transitions: [ { done: any, to: watch } ]
      sweep:
        tag: attack
        when: distance(foe) < 5.5
        weight: 2
        cue: rumble
        params: { reach: 4 }
        do: { action: { name: sweep, with: { target: foe, reach: reach } } }
        transitions: [ { done: any, to: watch } ]
      fireball:
        tag: attack
        cue: roar
        params: { speed: 9, lead: 1s }
        do:
          action:
            name: spit
            with: { at: foe.position + foe.velocity * lead, speed: speed }
        transitions: [ { done: any, to: watch } ]

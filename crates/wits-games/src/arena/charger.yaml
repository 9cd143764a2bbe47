# A shield rat that aims where the player is, and runs through that point.
wits: 1
brain: charger

params: { top_speed: 3 }

memory:
  health: 3
  home: position
  open: false               # its shield is down only while it rests

derived:
  foe: nearest(visible.hostile)

shows: [ open ]

actions:
  ram: { target: entity }   # open until the two touch

body: { radius: 0.4, speed: top_speed, acceleration: 60, turn_rate: 720, avoid: true }

senses:
  sight: { range: 10 }
  notices: [ hostile ]

behavior:
  machine:
    states:
      guard:
        params: { start_charge: 6 }
        do: { move_to: home }
        transitions: [ { when: distance(foe) < start_charge, to: wind_up } ]
      wind_up:
        cue: squeak
        do: { face: { toward: foe, keep: true } }
        transitions:
          - { when: foe == none, to: guard }
          - { after: 0.3s, to: charge }
      charge:
        cue: charge
        params: { top_speed: 10, overrun: 2 }
        do:
          race:
            - charge: { at: foe, beyond: overrun }
            - sequence:     # a hit does not end the charge
                - action: { name: ram, with: { target: foe } }
                - wait: 1min
        transitions: [ { done: any, to: rest } ]
      rest:
        do: { set: { open: true } }
        on_exit: { set: { open: false } }
        transitions: [ { after: 1.5s, to: guard } ]

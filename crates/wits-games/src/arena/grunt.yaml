# The plain enemy: idle, chase, attack.
wits: 1
brain: grunt

params: { leash: 7 }        # how far from home it follows

memory:
  health: 4
  home: position
  open: true                # whether a strike hurts it

derived:
  foe: nearest(visible.hostile)
  is_near_home: distance(foe, home) < leash

shows: [ open ]

actions:
  swing: { target: entity, reach: number }

body: { radius: 0.4, speed: 3.2, acceleration: 20, turn_rate: 540, avoid: true }

senses:
  sight: { range: 8 }
  notices: [ hostile ]

behavior:
  machine:
    states:
      idle:
        do: { move_to: { to: home, pace: 0.5 } }
        transitions: [ { when: is_near_home, to: chase } ]
      chase:
        params: { start_attack: 1.2 }
        do: { move_to: foe }
        transitions:
          - { when: distance(foe) < start_attack, to: attack }
          - { when: not is_near_home, to: idle }
          - { done: any, after: 0.5s, to: idle }
      attack:
        cue: grunt
        params: { reach: 1.8 }
        do:
          race:
            - face: { toward: foe, keep: true }
            - action: { name: swing, with: { target: foe, reach: reach } }
        transitions:
          - { event: stunned, to: reel }        # a hit cuts the swing short
          - { done: any, after: 1s, to: chase }
      reel:
        transitions: [ { event: recovered, to: chase } ]

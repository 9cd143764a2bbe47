# A shield rat that runs to where the player will be, for a while, and then has to rest.
wits: 1
brain: hunter

params: { top_speed: 3 }

memory:
  health: 3
  home: position
  open: false               # its shield is down only while it rests
  hunting: false

derived:
  foe: nearest(visible.hostile)

shows: [ open, hunting ]

actions:
  pounce: { target: entity, reach: number }

body: { radius: 0.4, speed: top_speed, acceleration: 30, turn_rate: 720, avoid: true }

senses:
  sight: { range: 10 }
  notices: [ hostile ]

behavior:
  machine:
    states:
      guard:
        params: { start_hunt: 7 }
        do: { move_to: home }
        transitions: [ { when: distance(foe) < start_hunt, to: hunt } ]
      hunt:
        cue: hunt
        params:
          top_speed: 4.6    # the player's is 4
          lead: 1           # under 1 leads less, and over 1 overshoots
          stamina: 1.7s
        do:
          sequence:
            - set: { hunting: true }
            - timeout:
                after: stamina
                do: { intercept: { target: foe, weight: lead, cap: 2s, smoothing: 1s } }
            - action: { name: pounce, with: { target: foe, reach: 1 } }
        on_exit: { set: { hunting: false } }
        transitions: [ { done: any, to: rest } ]
      rest:
        cue: pant
        do: { set: { open: true } }
        on_exit: { set: { open: false } }
        transitions: [ { after: 2.5s, to: retreat } ]
      retreat:
        do: { move_to: home }
        transitions: [ { done: any, to: guard } ]

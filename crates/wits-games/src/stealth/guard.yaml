# A guard who patrols, notices an intruder by eye or ear, gives chase, and searches.
wits: 1
brain: guard

params:                     # the limits for every guard; a state can override them
  top_speed: 5.5
  acceleration: 16
  top_turn_rate: 420        # degrees a second
  sight_range: 11
  hearing_range: 10
  meter_drain: 0.15

stats:                      # each guard's own, drawn at random unless the level or a scenario sets them
  vision:    { random: [0.3, 0.8], min: 0, max: 1 }
  hearing:   { random: [0.3, 0.8], min: 0, max: 1 }
  awareness: { random: [0.3, 0.8], min: 0, max: 1 }
  reaction:  { random: [0.3, 0.8], min: 0, max: 1 }
  speed:     { random: [0.3, 0.8], min: 0, max: 1 }
  endurance: { random: [0.3, 0.8], min: 0, max: 1 }
  charisma:  { random: [0.3, 0.8], min: 0, max: 1 }     # the dump stat: nothing reads it

memory:
  route: route
  next_stop: int
  suspect: entity
  spot: position            # where the last noise was
  alarmed: false
  fatigue:                  # grows with the pace, and falls at rest
    min: 0
    max: 1
    rate: if(self.moving, (0.05 - 0.04 * endurance) * pow(top_speed / base.top_speed, 2), -0.04 - 0.1 * endurance)
  vigilance: { min: 0, max: 1, rate: -0.01 }            # rises after an alarm, and wears off

derived:
  sighted: nearest(visible.hostile)
  is_sure: sees(suspect) and meter(suspect) >= 1
  lead: if(knows(suspect), last_sensed(suspect), spot)

shows: [ alarmed ]

actions:
  grab: { target: entity }

body:
  radius: 0.35
  speed: top_speed * (0.6 + 0.4 * speed) * (1 - 0.5 * fatigue)
  separation: 0.3
  acceleration: acceleration
  turn_rate: top_turn_rate * (0.3 + 0.7 * reaction)

senses:
  notices: [ hostile ]
  sight:
    range: sight_range * (0.4 + 0.6 * vision)
    cone: 60 + 90 * awareness
    through:
      bush: 0.05 + 0.05 * vision + 0.3 * awareness + 0.2 * vigilance
  hearing:
    range: hearing_range * (0.4 + 0.6 * hearing)
    through:
      wall: 0.2 + 0.05 * hearing + 0.3 * awareness + 0.2 * vigilance
  meter:
    fill: (0.5 + 0.4 * reaction) * (1 + vigilance)
    drain: meter_drain
    noise: 0.25
  forget: 30s

behaviors:
  look_around:
    takes: { pause: duration }
    do:
      repeat:
        times: 2
        do:
          sequence:
            - face: random_point(self, 4)
            - wait: pause
  walk_to_lead:
    do:
      always_succeed:
        move_to: { to: lead, range: 0.5, track: true }

behavior:
  machine:
    start: patrol
    states:
      patrol:
        params: { top_speed: base.top_speed * 0.45 }
        do:
          repeat:
            do:
              sequence:
                - always_succeed:
                    move_to:
                      to: stop(route, next_stop)
                      range: 0.3
                - set: { next_stop: next_stop + 1 }
                - use: { behavior: look_around, with: { pause: 0.5s } }
        transitions:
          - { when: sighted != none, to: investigate, set: { suspect: sighted } }
          - { event: heard, to: investigate, set: { suspect: event.who, spot: event.at } }

      investigate:
        cue: huh
        params: { top_speed: base.top_speed * 0.6 }
        do:
          sequence:
            - always_succeed: { face: lead }
            - use: walk_to_lead
            - use: { behavior: look_around, with: { pause: 0.7s } }
        transitions:
          - { when: is_sure, to: chase }
          - { when: sighted != none and not sees(suspect), to: investigate, set: { suspect: sighted } }
          - { event: heard, after: 3s, to: investigate, set: { suspect: event.who, spot: event.at } }
          - { done: any, to: patrol }

      chase:
        cue: alarm
        params: { sight_range: base.sight_range * 1.3 }
        do:
          sequence:
            - set:
                alarmed: true
                vigilance: vigilance + 0.5
            - repeat:
                do:
                  selector:
                    - sequence:
                        - move_to: { to: lead, range: 0.8, track: true }
                        - condition: sees(suspect)
                        - action: { name: grab, with: { target: suspect } }
                    - sequence:
                        - always_succeed: { face: lead }
                        - wait: 0.1s
        on_exit: { set: { alarmed: false } }
        transitions:
          - { when: age(suspect) > 1.5s, to: search }

      search:
        params: { top_speed: base.top_speed * 0.7, meter_drain: base.meter_drain * 0.6 }
        do:
          sequence:
            - use: walk_to_lead
            - repeat:
                do:
                  sequence:
                    - use: { behavior: look_around, with: { pause: 0.4s } }
                    - always_succeed:
                        move_to: random_point(lead, 3)
        transitions:
          - { when: is_sure, to: chase }
          - { when: meter(suspect) == 0, to: patrol }
          - { event: heard_hostile, after: 2s, to: search, set: { suspect: event.who } }
          - { event: seen_hostile, to: search, set: { suspect: event.who } }

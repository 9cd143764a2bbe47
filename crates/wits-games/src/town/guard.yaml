# A guard of the town watch, who walks a beat, looks into shouts, and calls others on sight of a thief.
wits: 1
brain: guard

memory:
  beat: position            # the middle of the ward
  thief: entity
  lead: position

derived:
  sighted: nearest(visible.hostile)

events:
  stop_thief: { at: position }

actions:
  arrest: { thief: entity }

body:
  speed: 3.6
  avoid: { every: 0.1s }

senses:
  sight: { range: 12, cone: 160 }
  hearing: { range: 16 }
  notices: [ hostile, friendly ]
  every: 0.2s
  forget: 90s               # a guard calls those comrades whom it has met within this time

behavior:
  machine:
    start: patrol
    states:
      patrol:
        do:
          sequence:
            - move_to:
                to: random_point(beat, 20)
                range: 1
                pace: 0.5
            - wait: 1s
        transitions:
          - { when: sighted != none, to: chase, set: { thief: sighted } }
          - { event: stop_thief, to: assist, set: { lead: event.at } }
          - { event: heard, to: investigate, set: { lead: event.at } }
          - { done: any, to: patrol }

      investigate:
        do: { move_to: { to: lead, range: 1.5, pace: 0.8 } }
        transitions:
          - { when: sighted != none, to: chase, set: { thief: sighted } }
          - { event: stop_thief, to: assist, set: { lead: event.at } }
          - { done: any, to: patrol }

      assist:
        cue: coming
        do: { move_to: { to: lead, range: 1.5 } }
        transitions:
          - { when: sighted != none, to: chase, set: { thief: sighted } }
          - { done: any, to: patrol }

      chase:
        cue: whistle
        do:
          sequence:
            - send: { event: stop_thief, to: known.friendly, with: { at: last_sensed(thief) } }
            - retry:
                do:
                  sequence:
                    - move_to: { to: last_sensed(thief), range: 1.2, track: true }
                    - action: { name: arrest, with: { thief: thief } }
            - wait: 1s
        transitions:
          - { done: any, to: patrol }
          - { when: not is_hostile(thief), after: 1s, to: patrol }
          - { when: age(thief) > 3s, to: patrol }

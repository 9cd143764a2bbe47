# Much of what the soldier does, with every transition wired out in a state machine.
wits: 1
brain: veteran
extends: fighter.yaml

memory:
  clue: position

derived:
  must_dodge: attack_sighted and has_energy
  is_at_home: distance(home) < 3

behavior:
  machine:
    start: patrol
    states:
      patrol:
        do: { repeat: { do: { use: walk_the_beat } } }
        transitions:
          - { when: hurt, to: retreat }
          - { when: enemy_visible, to: engage }
          - { event: heard, to: search, set: { clue: event.at } }
          - { event: hit, to: search, set: { clue: event.by } }

      engage:
        do: { use: facing_enemy }
        transitions:
          - { when: must_dodge, to: dodge }
          - { when: hurt and not is_at_home, to: retreat }
          - { when: enemy_dead or enemy == none, to: patrol }
          - { when: not enemy_visible, to: search, set: { clue: last_sensed(enemy) } }
          - { when: distance(enemy) > 7, to: close_in }
          - { when: not cooldown and distance(enemy) > 1.3, to: shoot }
          - { when: not cooldown and energy > 0.8, to: smash }
          - { when: not cooldown, to: jab }

      close_in:
        do: { move_to: { to: enemy, range: 6 } }
        transitions:
          - { when: must_dodge or not enemy_visible, to: engage }
          - { done: any, after: 0.1s, to: engage }

      shoot:
        do: { use: shoot }
        transitions: [ { when: must_dodge, to: dodge }, { done: any, to: engage } ]
      jab:
        do: { use: jab }
        transitions: [ { done: any, to: engage } ]
      smash:
        do: { use: smash }
        transitions: [ { done: any, to: engage } ]
      dodge:
        do: { use: sidestep }
        transitions: [ { done: any, to: engage } ]

      search:
        do: { sequence: [ { move_to: { to: clue, range: 1 } }, { use: look_around } ] }
        transitions:
          - { when: enemy_visible, to: engage }
          - { when: hurt, to: retreat }
          - { event: hit, to: search, set: { clue: event.by } }
          - { done: any, to: patrol }

      retreat:
        do: { move_to: { to: home, range: 0.5, pace: 1.2 } }
        transitions: [ { done: any, after: 0.1s, to: heal } ]

      heal:
        do: { action: bandage }
        transitions:
          - { when: enemy_visible, to: engage }
          - { done: any, to: patrol }

# The scripted player: raids a stop of its route, fights whom it meets, and falls back to heal.
wits: 1
brain: raider
extends: fighter.yaml

params: { top_speed: 4, sight_range: 8, sight_cone: 360 }
stats: { full_health: 200 }

derived:
  enemy: nearest(where(visible.hostile, it.health > 0))

behavior:
  machine:
    start: lurk
    states:
      lurk:
        do:
          sequence:
            - wait: random(4, 10)
            - set:
                next_stop: floor(random(0, stops(route)))
        transitions:
          - { when: enemy_visible, to: fight }
          - { done: any, to: raid }

      raid:
        do: { repeat: { do: { use: walk_the_beat } } }
        transitions:
          - { when: enemy_visible, to: fight }
          - { when: hurt, to: fall_back }

      fight:
        do:
          repeat:
            do:
              always_succeed:
                sequence:
                  - use: recover
                  - selector:
                      - sequence: [ { condition: distance(enemy) > 3 and chance(0.3) }, { use: shoot } ]
                      - sequence:
                          - move_to: { to: enemy, range: 1, track: true }
                          - selector:
                              - sequence: [ { condition: has_energy and chance(0.5) }, { use: smash } ]
                              - use: jab
        transitions:
          - { when: hurt and distance(home) > 3, to: fall_back }
          - { when: not enemy_visible, to: raid }

      fall_back:
        do:
          sequence:
            - always_succeed: { move_to: { to: home, range: 0.5, pace: 1.2 } }
            - action: bandage
        transitions: [ { done: any, to: lurk } ]

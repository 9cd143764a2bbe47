# The brain that every binding's example and tests run. The guard walks its round, shouts at a
# hostile, chases it, and attacks until the game ends the attack or the enemy gets away.
wits: 1
brain: guard

params: { pause: 0.5s, sight_range: 8 }
memory:
  route: route                  # the game may give it a round; without one it paces 6 units along x
  next_stop: int
  enemy: entity
  shouts: int
  health: { start: 100, min: 0, max: 100 }

actions:
  shout: {}
  attack: { target: entity, damage: number }
events:
  stand_down: {}

body: { speed: 3 }
senses:
  sight: { range: sight_range, cone: 120 }
  hearing: { range: 10 }

behavior:
  machine:
    start: patrol
    states:
      patrol:
        do:
          repeat:
            do:
              sequence:
                - selector:
                    - sequence: [ { condition: route != none }, { move_to: "stop(route, next_stop)" } ]
                    - sequence: [ { condition: next_stop % 2 == 0 }, { move_to: [6, 0] } ]
                    - move_to: [0, 0]
                - wait: pause
                - set: { next_stop: next_stop + 1 }
        transitions:
          - { event: seen_hostile, to: alert, set: { enemy: event.who } }
      alert:
        cue: alarmed
        do: { sequence: [ { action: shout }, { set: { shouts: shouts + 1 } } ] }
        transitions:
          - { done: any, to: chase }
      chase:
        do: { move_to: { to: enemy, range: 1 } }
        transitions:
          - { event: stand_down, to: patrol }
          - when: not sees(enemy) and count(visible.hostile) > 0    # another is already in sight
            to: alert
            set: { enemy: nearest(visible.hostile) }
          - { when: not sees(enemy), to: patrol }
          - { done: success, to: fight }
          - { done: failure, to: patrol }
      fight:
        do: { action: { name: attack, with: { target: enemy, damage: health / 10 } } }
        transitions:
          - { event: stand_down, to: patrol }
          - { when: not exists(enemy) or distance(enemy) > 2, to: chase }   # cancels the attack
          - { done: any, to: chase }
